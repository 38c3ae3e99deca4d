#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace bot24::chat {

inline constexpr std::size_t max_name_characters = 32;

/// Valid UTF-8 on one line, without control or bidi characters, and short enough to show.
std::string tidy_name(std::string_view name);

}  // namespace bot24::chat
