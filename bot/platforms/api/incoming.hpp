#pragma once

#include <string_view>

#include "bot/chat/message.hpp"

namespace bot24::platforms::api {

inline constexpr const char* platform_name = "api";

/// Reads the body of `POST /api/v1/messages`. Throws std::invalid_argument, naming the field.
chat::Message to_message(std::string_view body);

}  // namespace bot24::platforms::api
