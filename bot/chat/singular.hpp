#pragma once

#include <string_view>

namespace bot24::chat {

/// Ends the key of the text that is said when `{count}` is 1.
inline constexpr std::string_view singular_suffix = "_one";

}  // namespace bot24::chat
