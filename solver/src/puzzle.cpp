#include <algorithm>

#include "bot24/solver.hpp"

namespace bot24::solver {

std::optional<Fault> find_fault(const Puzzle& puzzle) {
  const auto out_of_range = [](int number) { return number < min_number || number > max_number; };
  if (puzzle.numbers.size() < min_numbers) return Fault::too_few_numbers;
  if (puzzle.numbers.size() > max_numbers) return Fault::too_many_numbers;
  if (std::ranges::any_of(puzzle.numbers, out_of_range)) return Fault::number_range;
  if (puzzle.target < 0 || puzzle.target > max_target) return Fault::target_range;
  if (puzzle.powers && puzzle.numbers.size() > max_numbers_with_powers) {
    return Fault::powers_on_many;
  }
  return std::nullopt;
}

std::string describe(Fault fault) {
  using std::to_string;
  switch (fault) {
    case Fault::too_few_numbers:
      return "a hand needs at least " + to_string(min_numbers) + " numbers";
    case Fault::too_many_numbers:
      return "a hand may have at most " + to_string(max_numbers) + " numbers";
    case Fault::number_range:
      return "each number must be a whole number from " + to_string(min_number) + " to " +
             to_string(max_number);
    case Fault::target_range:
      return "the target must be a whole number from 0 to " + to_string(max_target);
    case Fault::powers_on_many:
      return "powers apply to at most " + to_string(max_numbers_with_powers) + " numbers";
  }
  return "unknown fault";
}

}  // namespace bot24::solver
