#include "bot/platforms/kit/gateway_fields.hpp"

#include <cctz/time_zone.h>

namespace bot24::platforms::kit {

std::optional<std::chrono::sys_seconds> iso_time(const JsonView& field) {
  std::chrono::sys_seconds time;
  if (!cctz::parse("%Y-%m-%dT%H:%M:%E*S%Ez", field.text(), cctz::utc_time_zone(), &time))
    return std::nullopt;
  return time;
}

std::string without_tags(std::string_view text, std::string_view own_id) {
  std::string plain;
  while (!text.empty()) {
    const auto end = text.front() == '<' ? text.find_first_of("<> \n", 1) : std::string_view::npos;
    if (end == std::string_view::npos || text[end] != '>') {
      plain += text.front();
      text.remove_prefix(1);
      continue;
    }
    const auto tag = text.substr(1, end - 1);
    const bool is_own = !own_id.empty() && tag.ends_with(own_id);
    plain += tag.starts_with('@') && !is_own ? " @someone " : " ";
    text.remove_prefix(end + 1);
  }
  return plain;
}

}  // namespace bot24::platforms::kit
