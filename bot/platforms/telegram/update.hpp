#pragma once

#include <optional>
#include <string>

#include "bot/chat/message.hpp"
#include "bot/platforms/kit/json_view.hpp"

namespace bot24::platforms::telegram {

inline constexpr auto platform_name = "telegram";

struct Identity {
  std::string id;
  std::string username;
  /// Privacy mode is off.
  bool reads_groups = false;
};

struct Update {
  /// In a group, the role is `unknown` unless the sender writes as a chat.
  chat::Message message;
  /// The id of a button's press, which must be acknowledged.
  std::string press;
  /// The group became a supergroup with this id, and the update says nothing else. The move goes
  /// in the supergroup's queue, whose first messages must wait for it.
  std::string moved_to;
};

/// The kinds of update that `read_update` takes.
boost::json::array wanted_updates();

/// Whether it could be meant for this bot or for another, so that reading it needs the identity.
bool names_someone(kit::JsonView update);

/// Empty for what is no concern of this bot.
std::optional<Update> read_update(kit::JsonView update, const Identity& me);

}  // namespace bot24::platforms::telegram
