#pragma once

#include "bot/game/daily_puzzle.hpp"
#include "bot/store/connection.hpp"

namespace bot24::store {

/// The daily puzzles. A date's hand is chosen when it is first needed, and never changes.
class Puzzles {
 public:
  explicit Puzzles(Connection& db) : db_(db) {}

  game::DailyPuzzle on(game::Date date);
  /// Returns how many came before.
  std::int64_t count_solver(game::Date date);

 private:
  /// Without a hand if none is chosen yet.
  game::DailyPuzzle find(game::Date date);

  Connection& db_;
};

}  // namespace bot24::store
