#pragma once

#include <optional>

#include "bot/chat/message.hpp"
#include "bot/platforms/wechat/xml.hpp"

namespace bot24::platforms::wechat {

inline constexpr const char* platform_name = "wechat";

/// Empty for an event that is not the reader speaking, such as a location report. Throws Refusal.
std::optional<chat::Message> to_message(const Fields& fields);

}  // namespace bot24::platforms::wechat
