#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "bot24/solver.hpp"
#include "expression_reader.hpp"
#include "step.hpp"
#include "survey.hpp"

namespace bot24::solver {
namespace {

std::optional<Nearest> first_solved(Survey& survey, std::span<const int> targets) {
  for (const int target : targets) {
    if (target < 0 || target > max_target) continue;
    const Trees solutions = survey.solutions(target);
    if (!solutions.empty()) return Nearest{target, survey.expression_of(*solutions.front())};
  }
  return std::nullopt;
}

/// Adds every whole value of some of the numbers, with powers. Four numbers have few enough.
void add_values_with_powers(const std::vector<Fraction>& numbers, std::vector<int>& values) {
  for (std::size_t left = 0; left < numbers.size(); ++left) {
    for (std::size_t right = 0; right < numbers.size(); ++right) {
      for (const char sign : std::string_view(left == right ? "" : "+-*/^")) {
        const auto value = calculate(numbers[left], static_cast<Operator>(sign), numbers[right]);
        if (!value) continue;
        if (value->is_whole() && value->numerator() >= 0 && value->numerator() <= max_target)
          values.push_back(static_cast<int>(value->numerator()));
        std::vector<Fraction> rest = numbers;
        rest[left] = *value;
        rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(right));
        add_values_with_powers(rest, values);
      }
    }
  }
}

std::optional<Nearest> find_nearest(const Puzzle& puzzle, const Restrictions& restrictions) {
  const Numbers numbers(puzzle.numbers);
  const int target = puzzle.target;
  // Most misses are narrow, and two searches cost far less than listing every value.
  if (!restrictions.names_signs()) {
    Survey survey(numbers, target, restrictions, {puzzle.powers});
    if (auto found = first_solved(survey, std::array{target - 1, target + 1})) return found;
  }
  Survey survey(numbers, target, restrictions, {.powers = puzzle.powers, .lists_everything = true});
  std::vector<int> targets = survey.possible_targets();
  if (puzzle.powers)
    add_values_with_powers({puzzle.numbers.begin(), puzzle.numbers.end()}, targets);
  std::ranges::sort(targets, {}, [&](int one) { return std::pair(std::abs(one - target), one); });
  targets.erase(std::ranges::unique(targets).begin(), targets.end());
  return first_solved(survey, targets);
}

Solutions list_solutions(const Puzzle& puzzle, const Restrictions& restrictions) {
  Survey survey(Numbers(puzzle.numbers), puzzle.target, restrictions, {puzzle.powers});
  const Trees trees = survey.solutions(puzzle.target);
  const auto listed = std::span(trees).first(std::min(trees.size(), max_solutions));
  Solutions solutions{.truncated = listed.size() < trees.size()};
  solutions.list.reserve(listed.size());
  for (const Tree* tree : listed) solutions.list.push_back(survey.expression_of(*tree));
  return solutions;
}

Solutions try_each_card(const Puzzle& puzzle, const Restrictions& restrictions) {
  Solutions solutions;
  for (int card = 1; card <= highest_card; ++card) {
    const auto list = list_solutions(with_card(puzzle, restrictions, card), restrictions).list;
    if (list.empty()) continue;
    solutions.list.push_back(list.front());
    solutions.cards.push_back(card);
  }
  return solutions;
}

struct Answer {
  const Tree* tree;
  Fraction value;
};

/// Takes the numbers that it meets out of `unused`. Empty if one is missing or a step is undefined.
std::optional<Answer> read(ExpressionReader& reader, std::vector<int>& unused, Arena& arena) {
  if (reader.at_number()) {
    const int number = reader.take_number();
    const auto card = std::ranges::find(unused, number);
    if (card == unused.end()) return std::nullopt;
    unused.erase(card);
    return Answer{arena.keep(leaf_of(Worth::of(number), 0)), number};
  }
  const Operator op = reader.take_operator();
  const auto left = read(reader, unused, arena);
  const auto right = left ? read(reader, unused, arena) : std::nullopt;
  const auto value = right ? calculate(left->value, op, right->value) : std::nullopt;
  if (!value) return std::nullopt;
  return Answer{arena.keep(step_of(*left->tree, op, *right->tree, Worth::of(*value))), *value};
}

}  // namespace

Solutions solve(const Puzzle& puzzle) {
  if (const auto fault = find_fault(puzzle)) throw std::invalid_argument(describe(*fault));
  return list_solutions(puzzle, unrestricted);
}

Solutions solve_restricted(const Puzzle& puzzle, const Restrictions& restrictions) {
  if (const auto fault = find_fault(puzzle, restrictions))
    throw std::invalid_argument(describe(*fault));
  if (restrictions.missing_card) return try_each_card(puzzle, restrictions);
  Solutions solutions = list_solutions(puzzle, restrictions);
  if (restrictions.nearest && solutions.list.empty())
    solutions.nearest = find_nearest(puzzle, restrictions);
  return solutions;
}

std::optional<std::size_t> find_solution(const Puzzle& puzzle, const Expression& answer) {
  if (find_fault(puzzle)) return std::nullopt;
  Survey survey(Numbers(puzzle.numbers), puzzle.target, unrestricted, {puzzle.powers});
  ExpressionReader reader(answer);
  std::vector<int> unused = puzzle.numbers;
  const auto given = read(reader, unused, survey.arena());
  if (!given || !unused.empty() || given->value != puzzle.target) return std::nullopt;
  const auto position = survey.position_of(*given->tree, survey.solutions(puzzle.target));
  return position < max_solutions ? position : std::nullopt;
}

}  // namespace bot24::solver
