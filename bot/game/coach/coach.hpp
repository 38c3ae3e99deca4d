#pragma once

#include <optional>

#include "bot/game/coach/lesson.hpp"
#include "bot/game/exercise.hpp"
#include "bot/game/work.hpp"

/// Where a player stands in a hand, and what would help them on from there.
namespace bot24::game {

/// Whether the numbers that these true steps leave can still reach the target. Empty where the
/// exercise's rules would make that a long search.
std::optional<bool> can_finish(const Exercise& exercise, std::span<const Step> steps);

/// The solution that the first method to work leads to. `solutions` are the exercise's, at least
/// one. Where not all routes can be tried, it is the solver's easiest.
solver::Expression taught_solution(const Exercise& exercise,
                                   const std::vector<solver::Expression>& solutions);

/// For a puzzle that has a solution.
solver::Expression taught_solution(const Puzzle& puzzle);

/// Whether that is some form of the first of the solutions.
bool is_taught_by_first(const Exercise& exercise, const std::vector<solver::Expression>& solutions);

/// The one to try where a card is missing: what the solution has beyond the hand.
std::optional<int> missing_card_in(const solver::Expression& solution, const Exercise& exercise);

/// For a puzzle that has a solution.
Method method_of(const Puzzle& puzzle);

struct Clue {
  /// 1 gives the method, 2 what to aim for, and from 3 each gives one more step.
  int level = 1;
  /// From where the player stands, or should go back to. Empty if the hand has no solution.
  /// It has no steps if the target is there already.
  std::optional<Lesson> lesson;
  /// How many of their steps to take back, and the numbers that those had left.
  int steps_back = 0;
  Numbers stuck_with;
  /// Without it, a way on from there may exist that the coach did not find.
  bool is_dead_end = false;
  /// It may be the exercise's rules that bar the way.
  bool has_rules = false;
  /// They have steps that stand.
  bool goes_on = false;
  /// The one to try, where a card is missing.
  std::optional<int> card;

  int steps_given() const { return std::max(level - hint_count + 1, 0); }
  /// It leaves no step untold.
  bool is_last() const { return !lesson || steps_given() >= std::ssize(lesson->steps); }
  /// The numbers that it is about. A first hint may be about none in particular.
  Numbers pointed_at() const;
};

/// The hint of that level for someone who has made these steps. Untrue ones are passed over.
Clue hint(const Exercise& exercise, std::span<const Step> steps, int level);

/// The last hint that this work was given.
inline Clue last_hint(const Exercise& exercise, const Work& work) {
  return hint(exercise, work.hinted.from, work.hint_level());
}

}  // namespace bot24::game
