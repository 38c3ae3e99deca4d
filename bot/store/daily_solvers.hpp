#pragma once

#include <vector>

#include "bot/game/state.hpp"
#include "bot/store/connection.hpp"

namespace bot24::store {

/// Who has solved a date's puzzle, for a week or so.
struct DailySolvers {
  Connection& db;

  void add(const std::string& platform, game::Date date, const game::DailySolver& solver);
  /// Ranks a group's players, or else the whole platform's, without the banned.
  std::vector<game::DailySolver> top(const game::Chat& chat, game::Date date, std::size_t limit);

  void erase(const std::string& platform, const std::string& user);
  /// Returns how many went.
  std::size_t prune(game::Date before, std::size_t limit);
};

}  // namespace bot24::store
