#pragma once

#include <vector>

#include "bot/game/chat.hpp"
#include "bot/store/connection.hpp"

namespace bot24::store {

/// The group chats that were made to be joined by link, and when each was last used.
class Rooms {
 public:
  explicit Rooms(Connection& db) : db_(db) {}

  /// False if there are `max_rooms` already.
  bool add(const std::string& id, game::Instant now, std::size_t max_rooms);
  bool has(const std::string& id);
  /// False if there is no such room.
  bool touch(const std::string& id, game::Instant now);

  std::vector<std::string> unused_since(game::Instant then, std::size_t limit);
  /// With its game and its pushes. The points won there stay in each player's totals. False if it
  /// was used after `then`.
  bool erase_if_unused(const game::Chat& room, game::Instant then);

 private:
  Connection& db_;
};

}  // namespace bot24::store
