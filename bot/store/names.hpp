#pragma once

#include <vector>

#include "bot/game/basics.hpp"
#include "bot/store/connection.hpp"

namespace bot24::store {

/// A player, in a list that spans platforms.
struct PlayerId {
  std::string platform;
  std::string id;
  /// Set in a list of names that are held in rooms.
  std::string room;
};

struct NameHolder {
  std::string id;
  std::string name;
};

/// Who holds which name: on a platform's public ranking, whose `room` is empty, or in a room.
struct Names {
  Connection& db;

  /// In place of the one that they held there. False if someone else holds its key.
  bool claim(const std::string& platform, const std::string& room, const NameHolder& person,
             const std::string& key, game::Instant now);
  /// Empty if they hold none.
  std::string held_in(const game::Chat& room, const std::string& user);
  /// The room's players whose names are not hidden, in order of arrival.
  std::vector<NameHolder> all_in(const game::Chat& room);
  std::size_t count_in(const game::Chat& room);
  std::vector<game::Chat> rooms_of(const std::string& platform, const std::string& user);

  /// The other's own seat, if they have one, is given up.
  void move_seat(const game::Chat& room, const std::string& from, const std::string& to);
  /// A hidden seat stays theirs, and shows again under a new name.
  void set_hidden(const game::Chat& room, const std::string& user, bool is_hidden);
  /// When the owner approved or hid their public name. Without a time, it is new again.
  void set_reviewed(const std::string& platform, const std::string& user,
                    std::optional<game::Instant> at);
  /// The players who had a name before SQLite format 5 and do not hold it yet, the best first.
  std::vector<PlayerId> without_key();

  void release(const std::string& platform, const std::string& room, const std::string& user);
  void erase(const std::string& platform, const std::string& user);
  void erase_room(const game::Chat& room);
};

/// Players whom the owner has shut out. A ban outlasts `forget me`.
struct Bans {
  Connection& db;

  /// The name is for the owner, who must be able to tell who it is in order to restore them.
  void add(const std::string& platform, const NameHolder& player, game::Instant now);
  std::string name_of(const std::string& platform, const std::string& user);
  void forget_name(const std::string& platform, const std::string& user);
  /// False if there was none.
  bool lift(const std::string& platform, const std::string& user);
  bool has(const std::string& platform, const std::string& user);
  /// Among those who have a seat in the room, and its maker.
  std::vector<std::string> in_room(const game::Chat& room, const std::string& maker);
};

}  // namespace bot24::store
