#pragma once

#include <array>

#include "bot/game/daily/daily_puzzle.hpp"
#include "bot/store/connection.hpp"

namespace bot24::store {

/// The daily puzzles. A date's hand is chosen when it is first needed, and never changes.
struct Puzzles {
  Connection& db;

  game::DailyPuzzle on(game::Date date);
  /// The puzzles of the day before and of `date`. This only reads, so a hand may not be chosen yet.
  std::array<game::DailyPuzzle, 2> up_to(game::Date date);
  /// Returns how many came before.
  std::int64_t count_solver(game::Date date);
};

}  // namespace bot24::store
