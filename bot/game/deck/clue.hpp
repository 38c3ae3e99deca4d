#pragma once

#include <variant>

#include "bot/game/exercise.hpp"

namespace bot24::game {

namespace clue {

struct NoSolution {};

/// One of the numbers is the target, and the others need not be used.
struct OnTheTable {};

struct NeedsFraction {};

/// The kind of step that reaches the target, and for a product its two factors.
struct Idea {
  solver::Step step;
};

struct LastStep {
  solver::Step step;
  /// The numbers that make each side.
  Hand left;
  Hand right;
  /// The numbers that are left to use up afterwards.
  Hand spare;
};

struct FirstStep {
  solver::Step step;
};

}  // namespace clue

inline constexpr int hint_count = 3;

struct Clue {
  std::variant<clue::NoSolution, clue::OnTheTable, clue::NeedsFraction, clue::Idea, clue::LastStep,
               clue::FirstStep>
      says;
  /// From 1.
  int level = 1;
  bool is_last = false;
  /// It opens by saying that the hand has a solution.
  bool says_solvable = false;
};

/// The thought behind a solution.
struct Plan {
  /// The step that reaches the target, and the numbers on each side of it.
  clue::LastStep aim;
  /// Where single cards are added or subtracted at the end: the step before them, and those cards.
  std::optional<solver::Step> start;
  Hand adjustments;
  bool is_plain_sum = false;
};

/// For a solution with at least one step.
Plan plan_of(const solver::Expression& solution);

bool needs_fraction(const solver::Expression& solution);

}  // namespace bot24::game
