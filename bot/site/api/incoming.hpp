#pragma once

#include <string_view>

#include "bot/chat/message.hpp"
#include "bot/platforms/kit/json_view.hpp"

namespace bot24::site::api {

/// A text or a whole number, as many frameworks have for ids. Throws std::invalid_argument.
std::string checked_id(const platforms::kit::JsonView& field);

inline constexpr const char* platform_name = "api";

/// Reads the body of `POST /api/v1/messages`. Throws std::invalid_argument, naming the field.
chat::Message to_message(std::string_view body);

}  // namespace bot24::site::api
