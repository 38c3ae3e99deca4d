#pragma once

#include <variant>

#include "bot/game/basics.hpp"

namespace bot24::game {

namespace clue {

struct Solvable {
  bool solvable = false;
};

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
};

struct FirstStep {
  solver::Step step;
};

}  // namespace clue

struct Clue {
  std::variant<clue::Solvable, clue::NeedsFraction, clue::Idea, clue::LastStep, clue::FirstStep>
      says;
  /// From 1.
  int level = 1;
  bool is_last = false;
};

/// The hint of that level, or the last one there is. Where the player cannot know that the hand
/// has a solution, the first says only that.
Clue clue_for(const Puzzle& puzzle, int level, bool known_solvable);

bool needs_fraction(const solver::Expression& solution);

}  // namespace bot24::game
