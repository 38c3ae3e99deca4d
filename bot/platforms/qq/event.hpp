#pragma once

#include "bot/chat/message.hpp"
#include "bot/platforms/kit/json_view.hpp"

namespace bot24::platforms::qq {

inline constexpr auto platform_name = "qq";
/// QQ states no limit, so this is kept modest.
inline constexpr std::size_t max_reply_bytes = 1800;

/// A reply token is one of these, and then the id of what it answers.
inline constexpr std::string_view message_token = "msg_id ";
inline constexpr std::string_view event_token = "event_id ";

/// Only a tap on a button gives a message that `is_for_this_bot`.
std::optional<chat::Message> read_event(const kit::JsonView& frame);

}  // namespace bot24::platforms::qq
