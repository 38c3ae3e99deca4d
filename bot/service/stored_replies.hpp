#pragma once

#include "bot/chat/reply.hpp"

namespace bot24::service {

std::string encode_replies(const chat::Replies& replies);
/// Throws store::Failure.
chat::Replies decode_replies(std::string_view text);

}  // namespace bot24::service
