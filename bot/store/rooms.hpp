#pragma once

#include <vector>

#include "bot/game/basics.hpp"
#include "bot/store/connection.hpp"
#include "bot/store/names.hpp"

namespace bot24::store {

struct Room {
  /// Who runs its matches: its maker, or a stand-in. Empty while there is nobody.
  std::string host;
  /// Who made it on the page, or else was the first to open it. Only they see its results.
  std::string maker;
  bool locked = false;
};

struct RoomInUse {
  std::string id;
  game::Instant used_at;
};

/// The group chats that were made to be joined by link, and when each was last used.
struct Rooms {
  Connection& db;

  /// False if there are `max_rooms` already. It counts as in use until `kept_until`.
  bool add(const std::string& id, const std::string& host, game::Instant now, std::size_t max_rooms,
           game::Instant kept_until = {});
  std::optional<Room> find(const std::string& id);
  void save(const std::string& id, const Room& room);
  /// False if there is no such room.
  bool touch(const std::string& id, game::Instant now);
  /// The last to be used first.
  std::vector<RoomInUse> made_by(const std::string& user);
  /// Leaves the rooms that they host to a stand-in, and returns those.
  std::vector<std::string> step_down(const std::string& user);
  void forget(const std::string& user);

  /// Makes its code last `until` then. Empty if it has none that still counts.
  std::optional<std::string> renew_code(const std::string& id, game::Instant now,
                                        game::Instant until);
  /// False if another room has that code.
  bool set_code(const std::string& id, const std::string& code, game::Instant now,
                game::Instant until);
  std::optional<std::string> with_code(const std::string& code, game::Instant now);

  /// Notes a player whom the host has sent away, with the name that their seat had.
  void remove_player(const std::string& id, const NameHolder& player);
  bool has_removed(const std::string& id, const std::string& user);
  std::vector<NameHolder> removed_players(const std::string& id);
  /// Gives the name that their seat had. Empty if they were not removed.
  std::optional<std::string> lift_removal(const std::string& id, const std::string& user);

  std::vector<std::string> unused_since(game::Instant then, std::size_t limit);
  /// With its game and its pushes. Its results stay, and so do the points in each player's totals.
  /// False if it was used after `then`.
  bool erase_if_unused(const game::Chat& room, game::Instant then);
};

}  // namespace bot24::store
