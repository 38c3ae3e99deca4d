#pragma once

#include <iostream>
#include <optional>
#include <string>

namespace bot24::cli {

/// The next line of standard input, without a byte order mark. It keeps one byte more than the
/// limit, however long the line is. Before it waits, it sends what was printed, so a program at the
/// other end of a pipe gets each answer at once.
inline std::optional<std::string> read_line(std::size_t max_bytes) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::streambuf& input = *std::cin.rdbuf();
  if (input.in_avail() <= 0) std::cout.flush();
  if (input.sgetc() == EOF) return std::nullopt;
  std::string line;
  for (int byte = input.sbumpc(); byte != EOF && byte != '\n'; byte = input.sbumpc()) {
    if (byte == '\r' && input.sgetc() != '\n') break;
    if (byte != '\r' && line.size() <= max_bytes) line += static_cast<char>(byte);
  }
  if (line.starts_with(byte_order_mark) && line.size() <= max_bytes)
    line.erase(0, byte_order_mark.size());
  return line;
}

inline bool is_blank(std::string_view line) {
  return line.find_first_not_of(" \t\r") == std::string_view::npos;
}

}  // namespace bot24::cli
