#pragma once

#include <vector>

#include "bot/game/chat.hpp"
#include "bot/game/player.hpp"
#include "bot/store/connection.hpp"

namespace bot24::store {

/// Each user's record on a platform, and the chats in which they have played.
class Players {
 public:
  explicit Players(Connection& db) : db_(db) {}

  /// Comes before any change to a user, who may be playing in several chats at once.
  void lock(const std::string& platform, const std::string& user) {
    db_.lock("players", platform, user);
  }

  game::Player load(const std::string& platform, const std::string& user);
  void save(const std::string& platform, const std::string& user, const game::Player& player);

  /// So that everything about a user can be found again, to erase it.
  void note_visit(const game::Chat& chat, const std::string& user);
  std::vector<game::Chat> chats_visited(const std::string& platform, const std::string& user);
  void move_visits(const game::Chat& chat, const std::string& new_id);
  void erase_visits(const game::Chat& chat);

  void erase(const std::string& platform, const std::string& user);

 private:
  Connection& db_;
};

}  // namespace bot24::store
