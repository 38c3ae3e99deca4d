#pragma once

#include <algorithm>
#include <cmath>

#include "bot/game/basics.hpp"

namespace bot24::game {

/// What a hand counts for when the solver has no rating for it, as for a trap.
inline constexpr double unrated_difficulty = 0.5;

inline int points_for(double difficulty, Duration taken, int hints) {
  constexpr std::chrono::duration<double> slow{60};
  const double worth = 5 + (15 * difficulty);
  const double speed = 1 - (0.5 * std::min(taken / slow, 1.0));
  return std::max(1, static_cast<int>(std::lround(worth * speed * std::pow(0.7, hints))));
}

}  // namespace bot24::game
