#pragma once

#include <optional>
#include <string>

#include "bot/chat/message.hpp"
#include "bot/platforms/kit/json_view.hpp"

namespace bot24::platforms::onebot {

inline constexpr auto platform_name = "onebot";

struct Incoming {
  /// The message's `reply_token` is the QQ account that heard it.
  chat::Message message;
  /// The id of the message that it quotes, if any.
  std::string quoted;
};

/// Empty for heartbeats, the bot's own messages, and other events that are no concern of the game.
std::optional<Incoming> read_event(kit::JsonView event);

}  // namespace bot24::platforms::onebot
