#pragma once

#include <optional>
#include <string>

#include "bot/chat/message.hpp"
#include "bot/platforms/telegram/bot_api.hpp"

namespace bot24::platforms::telegram {

struct Update {
  /// In a group, the role is `unknown` until Telegram is asked for it.
  chat::Message message;
  /// The id of a button's press, which must be acknowledged.
  std::string press;
  /// The group became a supergroup with this id, and the update says nothing else.
  std::string moved_to;
};

/// The kinds of update that `read_update` takes.
boost::json::array wanted_updates();

/// Whether it could be meant for this bot or for another, so that reading it needs the identity.
bool names_someone(relay::JsonView update);

/// Empty for what is no concern of this bot.
std::optional<Update> read_update(relay::JsonView update, const Identity& me);

}  // namespace bot24::platforms::telegram
