#pragma once

#include "bot/game/basics.hpp"

namespace bot24::game {

/// A hand as someone brought it, with the rules that they stated.
struct Exercise {
  /// Sorted.
  Puzzle puzzle;
  /// Its numbers in the order typed. Empty if that is not known.
  Hand written;
  solver::Restrictions restrictions;
  /// Even where the chat allows them.
  bool refuses_powers = false;

  /// With its numbers in the order that the solutions must keep, if they must.
  Puzzle as_set() const {
    if (!restrictions.ordered || written.empty()) return puzzle;
    return {written, puzzle.target, puzzle.powers};
  }

  bool operator==(const Exercise&) const = default;
};

}  // namespace bot24::game
