#pragma once

#include <optional>
#include <string>

#include "bot/chat/message.hpp"
#include "bot/platforms/kit/json_view.hpp"

namespace bot24::platforms::wecom {

inline constexpr auto platform_name = "wecom";

/// Reads the body of a message or event callback. Empty for what is no concern of the game.
/// `bot_name` may be empty.
std::optional<chat::Message> read_callback(kit::JsonView body, const std::string& bot_name);

}  // namespace bot24::platforms::wecom
