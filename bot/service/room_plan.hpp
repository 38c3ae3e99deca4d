#pragma once

#include <functional>
#include <string>

#include "bot/game/basics.hpp"
#include "bot/game/chat.hpp"

namespace bot24::service {

/// How a platform hosts rooms: group chats that `room` makes, and that are joined by link.
struct RoomPlan {
  std::string platform;
  /// A room's id follows this.
  std::string link_prefix;
  std::size_t max_rooms = 0;
  /// A room that nobody enters or plays in for this long is erased.
  game::Duration idle_lifetime{};
  /// Counts a room against its maker's allowance. All three are called from any thread.
  std::function<bool(const std::string& maker)> may_make;
  /// Unguessable.
  std::function<std::string()> new_id;
  std::function<void(const std::string& id)> on_expired;

  bool is_room(const game::Chat& chat) const { return chat.group && chat.platform == platform; }
};

}  // namespace bot24::service
