#pragma once

#include <string>
#include <string_view>

namespace bot24::chat {

/// Chat apps make a link of anything like `example.com`, `10.0.0.1`, `weixin://` or `@someone`, and
/// have no escape for it. This makes that punctuation full-width.
std::string without_links(std::string_view text);

}  // namespace bot24::chat
