#pragma once

#include <string_view>

namespace bot24::platforms::kit {

/// Whether this is the dot of a line such as `4. Ann`. Markdown would take the line for an item of
/// a list, and renumber a tied place.
inline bool is_list_dot(std::string_view text, std::size_t at) {
  if (at == 0 || !text.substr(at).starts_with(". ")) return false;
  const auto before_number = text.find_last_not_of("0123456789", at - 1);
  return before_number == std::string_view::npos || text[before_number] == '\n';
}

}  // namespace bot24::platforms::kit
