#pragma once

#include <vector>

#include "bot/game/period.hpp"
#include "bot/game/state.hpp"
#include "bot/store/connection.hpp"

namespace bot24::store {

/// Points and wins. Each group has its own board; a platform's direct chats share one, which lists
/// only the players who chose a name.
struct Scores {
  Connection& db;

  void add(const game::Chat& chat, game::Date today, const game::Standing& gain, bool listed);
  /// The user has now chosen a name.
  void list_publicly(const std::string& platform, const std::string& user);

  /// Of the period that `today` is in. It has no names, and no banned player.
  std::vector<game::Standing> top(const game::Chat& chat, game::Period period, game::Date today,
                                  std::size_t limit);
  /// Over all of a platform's boards.
  game::Standing totals(const std::string& platform, const game::Person& player);

  /// Adds a group's board to that of its new id.
  void move(const game::Chat& chat, const std::string& new_id);
  /// Empties a group's board. Its points stay in each player's totals.
  void archive(const game::Chat& chat);
  void erase(const std::string& platform, const std::string& user);
};

}  // namespace bot24::store
