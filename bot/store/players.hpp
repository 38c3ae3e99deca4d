#pragma once

#include <map>
#include <vector>

#include "bot/game/basics.hpp"
#include "bot/game/player.hpp"
#include "bot/store/connection.hpp"

namespace bot24::store {

/// All that decides what one chat may call a player.
struct Identity {
  game::Player record;
  /// The platform's name for them in that chat.
  std::string nickname;
  /// The name of the player's seat, if the chat is a room.
  std::string seat;
  bool is_banned = false;
};

/// Each user's record on a platform, and the chats in which they have played.
struct Players {
  Connection& db;

  /// Comes before any change to a user, who may be playing in several chats at once.
  void lock(const std::string& platform, const std::string& user) {
    db.lock("players", platform, user);
  }

  game::Player load(const std::string& platform, const std::string& user);
  /// The record of a direct chat's player.
  game::Player load(const game::Chat& chat);
  bool is_banned(const game::Chat& chat);
  void save(const std::string& platform, const std::string& user, const game::Player& player);

  /// Whether anything at all is stored of them.
  bool knows(const std::string& platform, const std::string& user);
  /// By id.
  std::map<std::string, Identity> identities(const game::Chat& chat,
                                             std::vector<std::string> users);

  /// So that everything about a user can be found again, to erase it.
  void note_visit(const game::Chat& chat, const std::string& user,
                  const std::string& nickname = {});
  /// The user's nicknames in all chats, each once.
  std::vector<std::string> nicknames(const std::string& platform, const std::string& user);
  std::vector<game::Chat> chats_visited(const std::string& platform, const std::string& user);
  void move_visits(const game::Chat& chat, const std::string& new_id);
  void erase_visits(const game::Chat& chat);

  /// A reply that names the user is stored for someone else's direct chat.
  void note_mention(const game::Chat& chat, const std::string& user, game::Instant now);
  std::vector<game::Chat> chats_mentioning(const std::string& platform, const std::string& user);
  /// Returns how many went.
  std::size_t prune_mentions(game::Instant before, std::size_t limit);

  void erase(const std::string& platform, const std::string& user);
};

}  // namespace bot24::store
