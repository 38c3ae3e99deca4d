#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

namespace bot24 {

/// Empty unless the whole text is a decimal number that the type can hold.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number = 0;
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), end, number);
  if (parsed.ec != std::errc() || parsed.ptr != end) return std::nullopt;
  return number;
}

/// Boost.URL 1.81's own `port_number` wraps some large numbers around to another port.
inline std::optional<std::uint16_t> parse_port(std::string_view text) {
  return parse_number<std::uint16_t>(text);
}

}  // namespace bot24
