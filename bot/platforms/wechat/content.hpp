#pragma once

#include <cstddef>
#include <string>

#include "bot/chat/reply.hpp"

namespace bot24::platforms::wechat {

inline constexpr std::size_t max_content_bytes = 2048;
/// Leaves room for two links, or for a line of suggestions to type.
inline constexpr std::size_t max_text_bytes = max_content_bytes - 256;

/// The replies as one text message, whose only markup is its suggestions' `links`.
std::string to_content(const chat::Replies& replies, bool links);

}  // namespace bot24::platforms::wechat
