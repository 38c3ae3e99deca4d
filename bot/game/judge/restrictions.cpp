#include "bot/game/judge/restrictions.hpp"

#include <algorithm>
#include <ranges>

#include "bot/game/judge/judge.hpp"

namespace bot24::game {
namespace {

bool has_fraction(const Formula& formula) {
  return !value_of(formula).value_or(0).is_whole() ||
         std::ranges::any_of(formula.parts, has_fraction);
}

bool has_sign(const Formula& formula, char sign, bool counts_negation) {
  const bool is_step = formula.parts.size() == 2 || (counts_negation && formula.is_negation());
  return (is_step && static_cast<char>(formula.op) == sign) ||
         std::ranges::any_of(formula.parts, [&](const Formula& part) {
           return has_sign(part, sign, counts_negation);
         });
}

/// Of equal numbers, the first that keeps the answer's order, if any does.
Hand numbers_taken(const Hand& written, const std::vector<Fraction>& used) {
  std::vector<bool> is_taken(written.size());
  std::size_t next = 0;
  for (const Fraction& number : used) {
    for (std::size_t tried = 0; tried < written.size(); ++tried) {
      const std::size_t place = (next + tried) % written.size();
      if (is_taken[place] || number != written[place]) continue;
      is_taken[place] = true;
      next = place + 1;
      break;
    }
  }
  Hand taken;
  for (std::size_t place = 0; place < written.size(); ++place) {
    if (is_taken[place]) taken.push_back(written[place]);
  }
  return taken;
}

}  // namespace

Exercise as_attempted(Exercise exercise, const Attempt& attempt) {
  const solver::Restrictions& rules = exercise.restrictions;
  if (!rules.subset && !rules.missing_card) return exercise;
  Puzzle chosen = exercise.as_written();
  if (rules.missing_card) {
    const auto used_with = [&](int card) {
      return count_used(attempt, solver::with_card(exercise.puzzle, {}, card).numbers);
    };
    chosen = solver::with_card(chosen, rules,
                               std::ranges::max(std::views::iota(1, king + 1), {}, used_with));
  } else if (const auto whole = formula_of(attempt, exercise.puzzle.numbers)) {
    // Steps that do not all lead to the last one leave their numbers out of it.
    const Hand taken = numbers_taken(chosen.numbers, numbers_in(*whole));
    if (!taken.empty()) chosen.numbers = taken;
  }
  return Exercise::of(chosen, rules);
}

solver::Restrictions restrictions_broken(const Attempt& attempt, const Exercise& exercise) {
  const solver::Restrictions& rules = exercise.restrictions;
  const Formula whole = formula_of(attempt, exercise.puzzle.numbers).value();
  const Hand order = exercise.as_set().numbers;
  solver::Restrictions broken{
      .ordered =
          rules.ordered && numbers_in(whole) != std::vector<Fraction>(order.begin(), order.end()),
      .no_fractions = rules.no_fractions && has_fraction(whole)};
  for (const char sign : std::string_view("+-*/")) {
    const auto is_in = [&](const std::string& signs) { return signs.find(sign) != signs.npos; };
    // A minus sign before a number is neither a way round the rule against − nor a subtraction.
    if (has_sign(whole, sign, true) && !is_in(rules.operators)) broken.operators = rules.operators;
    if (!has_sign(whole, sign, false) && is_in(rules.required)) broken.required += sign;
  }
  if (!rules.is_partly_given()) {
    broken.no_brackets = rules.no_brackets && text_of(whole).find('(') != std::string::npos;
  } else if (const auto written = expression_of(whole);
             !written || !solver::fits_frame(*written, rules)) {
    broken.frame = rules.frame;
    broken.no_brackets = rules.no_brackets;
  }
  return broken;
}

}  // namespace bot24::game
