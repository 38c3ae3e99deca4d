#pragma once

#include <vector>

#include "bot/game/basics.hpp"
#include "bot/store/connection.hpp"

namespace bot24::store {

/// Who is in which group's league. That is kept with a player's visits, so it is found from the
/// player, and erased with them.
struct Leagues {
  /// The numbers are stored.
  enum class Choice { none = 0, joined = 1, left = 2 };

  struct Haunt {
    game::Chat chat;
    /// It is a group, and the player is in its league.
    bool is_league = false;
  };

  Connection& db;

  /// Comes after the visit is noted.
  void note_play(const game::Chat& group, const std::string& user, game::Date date);
  void choose(const game::Chat& group, const std::string& user, Choice choice);
  /// False if they have left it. The nickname serves until the group gives one.
  bool admit(const game::Chat& group, const std::string& user, const std::string& nickname);
  void leave_all(const std::string& platform, const std::string& user);
  /// The bot is no longer in the group.
  void dissolve(const game::Chat& group);

  /// The user's direct chats, and the groups that they joined or have played in since that date.
  std::vector<Haunt> haunts_of(const std::string& platform, const std::string& user,
                               game::Date since, std::size_t limit);

  void add_code(const std::string& code, const game::Chat& group);
  std::optional<game::Chat> group_with_code(const std::string& platform, const std::string& code);
  void move_codes(const game::Chat& group, const std::string& new_id);
};

}  // namespace bot24::store
