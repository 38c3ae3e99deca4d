#pragma once

#include <vector>

#include "bot/game/context.hpp"
#include "bot/store/connection.hpp"

namespace bot24::store {

/// Who has solved a date's puzzle, for a week or so. A group has its league's ranking, and any
/// other chat stands for its whole platform. The banned are in none.
struct DailySolvers {
  Connection& db;

  void add(const game::Chat& chat, const game::DailyResult& result);
  /// Those without a place come last.
  std::vector<game::DailySolver> top(const game::Chat& chat, game::Date date, std::size_t limit);
  std::int64_t count(const game::Chat& chat, game::Date date);
  std::optional<game::Placed<game::DailySolver>> place_of(const game::Chat& chat, game::Date date,
                                                          const std::string& user);

  /// Copies a group's rankings since that date to its new id.
  void copy(const game::Chat& group, const std::string& new_id, game::Date since);
  void erase(const std::string& platform, const std::string& user);
  /// Returns how many went.
  std::size_t prune(game::Date before, std::size_t limit);
};

}  // namespace bot24::store
