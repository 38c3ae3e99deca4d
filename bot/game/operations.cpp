#include "bot/game/operations.hpp"

#include <algorithm>
#include <array>

namespace bot24::game {

Findings solve(const Search& search) {
  Findings found{solver::solve_restricted(search.puzzle, search.restrictions)};
  if (!found.solutions.list.empty()) {
    if (!search.restrictions.any()) found.difficulty = solver::difficulty(search.puzzle);
    return found;
  }
  if (search.restrictions.any()) {
    const auto free = solver::solve(search.puzzle).list;
    if (!free.empty()) found.without_restrictions = free.front();
  }
  if (search.trick && !found.without_restrictions)
    found.trick = solver::find_trick(search.puzzle, *search.trick);
  return found;
}

Mark check(const Exercise& exercise, const Attempt& attempt, std::vector<Step>* steps) {
  const Puzzle& puzzle = exercise.puzzle;
  Attempt whole = attempt;
  Verdict verdict =
      judge(attempt, puzzle, steps != nullptr ? BareStep::counts : BareStep::is_mistake);
  if (steps != nullptr && !steps->empty() && !std::holds_alternative<Right>(verdict)) {
    Attempt continued = attempt;
    continued.equations.insert(continued.equations.begin(), steps->begin(), steps->end());
    Verdict together = judge(continued, puzzle, BareStep::counts);
    const bool uses_a_result = count_used(attempt, puzzle.numbers) < numbers_in(attempt).size();
    if (uses_a_result || !std::holds_alternative<Mistake>(together)) {
      verdict = std::move(together);
      whole = std::move(continued);
    }
  }
  if (steps != nullptr && std::holds_alternative<Unfinished>(verdict)) *steps = whole.equations;
  if (!std::holds_alternative<Right>(verdict)) return {std::move(verdict)};
  if (steps != nullptr) steps->clear();
  return {std::move(verdict), restrictions_broken(whole, exercise)};
}

Outcome outcome_of(const Mark& mark, const Person& player, const Subject& subject,
                   bool steps_kept) {
  if (const auto* mistake = std::get_if<Mistake>(&mark.verdict))
    return outcome::Missed{player, subject, *mistake};
  if (const auto* unfinished = std::get_if<Unfinished>(&mark.verdict))
    return outcome::Missed{player, subject, *unfinished, steps_kept};
  const Puzzle& puzzle = subject.exercise.puzzle;
  return outcome::Checked{
      {puzzle.numbers.begin(), puzzle.numbers.end()}, {}, puzzle.target, mark.broken};
}

Clue hint(const Exercise& exercise, int level, bool known_solvable) {
  const Puzzle& puzzle = exercise.puzzle;
  const auto solutions = solver::solve_restricted(exercise.as_set(), exercise.restrictions).list;
  if (solutions.empty()) return {clue::NoSolution{}, 1, true};

  const auto whole = std::ranges::find_if_not(solutions, needs_fraction);
  const auto& solution = whole == solutions.end() ? solutions.front() : *whole;
  const Plan plan = plan_of(puzzle, solution);
  std::array<decltype(Clue::says), hint_count> ladder{clue::Idea{plan.aim.step}, plan.aim,
                                                      clue::FirstStep{solution.steps().front()}};
  if (whole == solutions.end()) ladder.front() = clue::NeedsFraction{};
  // Where the first step reaches the target, the aim tells more than that step does.
  if (plan.aim.left.size() + plan.aim.right.size() == 2) std::swap(ladder[1], ladder[2]);

  level = std::clamp(level, 1, hint_count);
  return {ladder[level - 1], level, level == hint_count, level == 1 && !known_solvable};
}

std::optional<Hand> deal(int target, const DealSpec& spec, const std::vector<Hand>& avoid,
                         std::mt19937_64& random) {
  return target == usual_target ? deal(spec, avoid, random) : deal_for(target, spec, avoid, random);
}

}  // namespace bot24::game
