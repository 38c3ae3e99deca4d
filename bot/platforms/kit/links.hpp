#pragma once

#include "bot/chat/reply.hpp"

namespace bot24::platforms::kit {

/// Chat apps make a link of anything like `example.com`, `10.0.0.1`, `weixin://` or `@someone`, and
/// have no escape for it. This makes that punctuation full-width.
std::string without_links(std::string_view text);

/// The replies' joined text, in which no user's name forms a link. A reply's own `url` still does.
std::string text_with_plain_names(const chat::Replies& replies);

}  // namespace bot24::platforms::kit
