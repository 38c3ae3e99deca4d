#pragma once

#include <string>
#include <string_view>

namespace bot24::platforms::wecom {

/// Markdown that shows as this plain text, cut to what WeCom takes in one message.
std::string to_markdown(std::string_view text);

}  // namespace bot24::platforms::wecom
