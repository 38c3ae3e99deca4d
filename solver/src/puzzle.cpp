#include <algorithm>

#include "bot24/solver.hpp"
#include "rules.hpp"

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

std::optional<Fault> find_fault(const Puzzle& puzzle, const Restrictions& restrictions) {
  if (const auto fault = find_fault(puzzle)) return fault;
  for (const std::string* signs : {&restrictions.operators, &restrictions.required}) {
    if (signs->find_first_not_of(plain_signs) != std::string::npos) return Fault::unknown_operator;
  }
  const bool has_frame = !restrictions.frame.empty();
  const bool lacks_card = restrictions.missing_card;
  const bool requires_forbidden =
      !restrictions.operators.empty() &&
      restrictions.required.find_first_not_of(restrictions.operators) != std::string::npos;
  if (requires_forbidden || (restrictions.subset && (has_frame || lacks_card)) ||
      (restrictions.nearest && lacks_card))
    return Fault::rules_conflict;
  if (has_frame) {
    const auto frame = Frame::read(restrictions.frame);
    if (!frame || frame->missing_place.has_value() != lacks_card ||
        frame->numbers != puzzle.numbers.size() + (lacks_card ? 1 : 0)) {
      return Fault::bad_frame;
    }
  }
  return lacks_card ? find_fault(with_card(puzzle, restrictions, 1)) : std::nullopt;
}

Puzzle with_card(Puzzle puzzle, const Restrictions& restrictions, int card) {
  const auto place = Frame::read(restrictions.frame).value_or(Frame{}).missing_place;
  const auto before = std::min(place.value_or(max_numbers), puzzle.numbers.size());
  puzzle.numbers.insert(puzzle.numbers.begin() + static_cast<std::ptrdiff_t>(before), card);
  return puzzle;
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
    case Fault::unknown_operator: return "the operators are + - * and /";
    case Fault::bad_frame: return "the signs and brackets do not fit the numbers";
    case Fault::rules_conflict:
      return "these rules conflict: a required operator must be allowed, blanks and a missing card "
             "use every number, and a missing card has no nearest result";
  }
  return "unknown fault";
}

}  // namespace bot24::solver
