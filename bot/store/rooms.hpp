#pragma once

#include <vector>

#include "bot/game/basics.hpp"
#include "bot/store/connection.hpp"

namespace bot24::store {

struct Room {
  /// Empty until someone enters a room that was made on another platform.
  std::string host;
  /// Its first host, if it was made on the page.
  std::string maker;
  bool locked = false;
};

/// The group chats that were made to be joined by link, and when each was last used.
struct Rooms {
  Connection& db;

  /// False if there are `max_rooms` already.
  bool add(const std::string& id, const std::string& host, game::Instant now,
           std::size_t max_rooms);
  std::optional<Room> find(const std::string& id);
  void save(const std::string& id, const Room& room);
  /// False if there is no such room.
  bool touch(const std::string& id, game::Instant now);
  /// Also leaves the rooms that they host to whoever enters next.
  void forget(const std::string& user);

  /// Makes its code last `until` then. Empty if it has none that still counts.
  std::optional<std::string> renew_code(const std::string& id, game::Instant now,
                                        game::Instant until);
  /// False if another room has that code.
  bool set_code(const std::string& id, const std::string& code, game::Instant now,
                game::Instant until);
  void drop_code(const std::string& id);
  std::optional<std::string> with_code(const std::string& code, game::Instant now);

  /// Those whom the host has sent away.
  void remove_player(const std::string& id, const std::string& user);
  std::vector<std::string> removed_players(const std::string& id);

  std::vector<std::string> unused_since(game::Instant then, std::size_t limit);
  /// With its game and its pushes. The points won there stay in each player's totals. False if it
  /// was used after `then`.
  bool erase_if_unused(const game::Chat& room, game::Instant then);
};

}  // namespace bot24::store
