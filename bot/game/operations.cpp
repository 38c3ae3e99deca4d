#include "bot/game/operations.hpp"

#include <algorithm>

#include "bot/game/judge/restrictions.hpp"

namespace bot24::game {
namespace {

/// Where nothing makes the target, a result as near as any counts in its place.
std::optional<int> as_near_as_any(const Verdict& verdict, const Exercise& exercise) {
  const auto* wrong = std::get_if<WrongValue>(std::get_if<Mistake>(&verdict));
  if (!exercise.restrictions.nearest || wrong == nullptr) return std::nullopt;
  const auto nearest = solver::solve_restricted(exercise.as_set(), exercise.restrictions).nearest;
  if (!nearest) return std::nullopt;
  for (const int value : {nearest->value, 2 * exercise.puzzle.target - nearest->value}) {
    if (wrong->value == value) return value;
  }
  return std::nullopt;
}

Mark mark_of(const Exercise& exercise, const Attempt& attempt, BareStep bare) {
  Mark mark{judge(attempt, exercise.puzzle, bare)};
  if (!exercise.restrictions.any()) return mark;
  Exercise chosen = as_attempted(exercise, attempt);
  if (chosen.puzzle != exercise.puzzle) {
    Verdict verdict = judge(attempt, chosen.puzzle, bare);
    // Some of the numbers that miss the target may be a step on the way.
    const bool goes_on = exercise.restrictions.subset && bare == BareStep::counts &&
                         std::holds_alternative<Unfinished>(mark.verdict) &&
                         !std::holds_alternative<Right>(verdict);
    if (!goes_on) mark.verdict = std::move(verdict);
  }
  // Which card is missing is the player's choice, so that card is never called unused.
  if (auto* wrong = std::get_if<WrongNumbers>(std::get_if<Mistake>(&mark.verdict));
      wrong != nullptr && wrong->foreign.size() + wrong->overused.size() > 0) {
    std::erase_if(wrong->unused,
                  [&](int card) { return std::ranges::count(exercise.puzzle.numbers, card) == 0; });
  }
  if (const auto value = as_near_as_any(mark.verdict, exercise)) {
    chosen.puzzle.target = *value;
    mark.verdict = judge(attempt, chosen.puzzle, bare);
  }
  mark.answered = chosen.puzzle;
  if (std::holds_alternative<Right>(mark.verdict))
    mark.broken = restrictions_broken(attempt, chosen);
  return mark;
}

}  // namespace

Findings solve(const Search& search) {
  Findings found{solver::solve_restricted(search.puzzle, search.restrictions)};
  if (!found.solutions.list.empty()) {
    if (!search.restrictions.any()) found.difficulty = solver::difficulty(search.puzzle);
    return found;
  }
  if (found.solutions.nearest || search.restrictions.missing_card) return found;
  if (search.restrictions.any()) {
    const auto free = solver::solve(search.puzzle).list;
    if (!free.empty()) found.without_restrictions = free.front();
  }
  if (search.trick && !found.without_restrictions)
    found.trick = solver::find_trick(search.puzzle, *search.trick);
  return found;
}

Mark check(const Exercise& exercise, const Attempt& attempt, std::vector<Step>* steps) {
  if (steps == nullptr) return mark_of(exercise, attempt, BareStep::is_mistake);
  Attempt whole = attempt;
  Mark mark = mark_of(exercise, attempt, BareStep::counts);
  if (!steps->empty() && !std::holds_alternative<Right>(mark.verdict)) {
    Attempt continued = attempt;
    continued.equations.insert(continued.equations.begin(), steps->begin(), steps->end());
    Mark together = mark_of(exercise, continued, BareStep::counts);
    const Hand& hand = exercise.puzzle.numbers;
    const bool uses_a_result =
        count_used(attempt, hand) < std::min(numbers_in(attempt).size(), hand.size());
    // A step that takes just the numbers that were left is the last one, right or not.
    const auto* mistake = std::get_if<Mistake>(&together.verdict);
    const bool is_last = std::get_if<WrongValue>(mistake) != nullptr &&
                         std::holds_alternative<Unfinished>(mark.verdict);
    if (uses_a_result || is_last || mistake == nullptr) {
      mark = std::move(together);
      whole = std::move(continued);
    }
  }
  if (std::holds_alternative<Unfinished>(mark.verdict)) *steps = whole.equations;
  if (std::holds_alternative<Right>(mark.verdict)) steps->clear();
  return mark;
}

Outcome outcome_of(const Mark& mark, const Person& player, const Subject& subject, bool steps_kept,
                   std::optional<bool> can_finish) {
  if (const auto* mistake = std::get_if<Mistake>(&mark.verdict))
    return outcome::Missed{player, subject, *mistake, steps_kept, can_finish};
  if (const auto* unfinished = std::get_if<Unfinished>(&mark.verdict))
    return outcome::Missed{player, subject, *unfinished, steps_kept, can_finish};
  const Puzzle puzzle = mark.answered.value_or(subject.exercise.puzzle);
  return outcome::Checked{
      {puzzle.numbers.begin(), puzzle.numbers.end()}, {}, puzzle.target, mark.broken};
}

std::optional<Hand> deal(int target, const DealSpec& spec, const std::vector<Hand>& avoid,
                         std::mt19937_64& random) {
  return target == usual_target ? deal(spec, avoid, random) : deal_for(target, spec, avoid, random);
}

}  // namespace bot24::game
