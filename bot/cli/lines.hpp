#pragma once

#include <iostream>
#include <optional>
#include <string>

namespace bot24::cli {

/// The next line of standard input, without a byte order mark. It keeps one byte more than the
/// limit, however long the line is.
inline std::optional<std::string> read_line(std::size_t max_bytes) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::string line;
  char byte = 0;
  while (std::cin.get(byte) && byte != '\n') {
    if (byte == '\r' && std::cin.peek() != '\n') break;
    if (line.size() <= max_bytes) line += byte;
    if (line == byte_order_mark) line.clear();
  }
  return std::cin || !line.empty() ? std::optional(std::move(line)) : std::nullopt;
}

inline bool is_blank(std::string_view line) {
  return line.find_first_not_of(" \t\r") == std::string_view::npos;
}

}  // namespace bot24::cli
