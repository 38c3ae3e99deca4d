#include "bot/wording/notation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "bot/game/judge/attempt.hpp"

namespace bot24::wording {
namespace {

using solver::Operator;

std::string operand(const game::Fraction& value, Operator op) {
  const bool splits_a_fraction = op == Operator::divide || op == Operator::power;
  const bool bracket = value.numerator() < 0 || (splits_a_fraction && !value.is_whole());
  return bracket ? "(" + shown(value) + ")" : shown(value);
}

}  // namespace

std::string spaced(const game::Hand& numbers) { return fmt::to_string(fmt::join(numbers, " ")); }

std::string spaced(std::vector<game::Fraction> numbers) {
  std::ranges::sort(numbers, {}, game::to_double);
  // `5 1/5` would pass for a mixed number.
  const auto* gap = std::ranges::all_of(numbers, &game::Fraction::is_whole) ? " " : ", ";
  std::string text;
  for (const auto& number : numbers) text.append(text.empty() ? "" : gap).append(shown(number));
  return text;
}

std::string spaced(const game::Exercise& exercise) {
  const game::Hand numbers = exercise.as_set().numbers;
  const solver::Restrictions& rules = exercise.restrictions;
  if (rules.frame.empty()) return spaced(numbers) + (rules.missing_card ? " □" : "");
  std::string text;
  auto number = numbers.begin();
  for (const char mark : rules.frame) {
    switch (mark) {
      case '#': text += std::to_string(*number++); break;
      case '_': text += "□"; break;
      case '?': text += " ○ "; break;
      case '(':
      case ')': text += mark; break;
      default: text += game::sign_of(static_cast<Operator>(mark));
    }
  }
  return text;
}

std::string listed(const game::Hand& numbers) {
  const bool could_subtract =
      std::ranges::any_of(numbers | std::views::drop(1), [](int number) { return number < 0; });
  return fmt::to_string(fmt::join(numbers, could_subtract ? ", " : " "));
}

std::string typed(const game::Exercise& exercise) {
  const solver::Restrictions& rules = exercise.restrictions;
  if (!rules.ordered && !rules.missing_card) return typed(exercise.puzzle);
  // The order must stay, so here it is the target that keeps a 24 from being misread.
  const bool is_list = rules.frame.empty() && !rules.missing_card;
  return fmt::format("{} = {}", is_list ? listed(exercise.as_set().numbers) : spaced(exercise),
                     exercise.puzzle.target);
}

std::string typed(const game::Puzzle& puzzle) {
  auto numbers = puzzle.numbers;
  // The reader takes the 24 of `24 1456` for the game's name, and of `1 4 5 6 24` for the target.
  if ((numbers.size() == 2 && numbers.front() == game::usual_target) ||
      (numbers.size() == 5 && numbers.back() == game::usual_target)) {
    std::iter_swap(numbers.rbegin(), numbers.rbegin() + 1);
  }
  if (puzzle.target == game::usual_target) return spaced(numbers);
  return fmt::format("{} = {}", listed(numbers), puzzle.target);
}

std::string equation(const solver::Expression& solution, int target) {
  return solution.text(solver::Notation::pretty).append(" = ").append(std::to_string(target));
}

std::string operation(const solver::Step& step) {
  return operand(step.left, step.op)
      .append(game::sign_of(step.op))
      .append(operand(step.right, step.op));
}

std::string with_blank(const solver::Step& step, bool hides_right) {
  return fmt::format("{}{}{} = {}", hides_right ? operand(step.left, step.op) : "□",
                     game::sign_of(step.op), hides_right ? "□" : operand(step.right, step.op),
                     shown(step.result));
}

std::string equation(const solver::Step& step) {
  return operation(step) + " = " + shown(step.result);
}

std::string shown(const game::Fraction& value) {
  std::string text = value.text();
  return text.starts_with('-') ? text.replace(0, 1, "−") : text;
}

}  // namespace bot24::wording
