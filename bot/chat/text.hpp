#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace bot24::chat {

inline constexpr std::size_t max_name_characters = 32;

struct Character {
  char32_t code = 0;
  /// In bytes.
  std::size_t size = 0;
};

/// A byte that is not valid UTF-8 gives U+FFFD, here and in all that follows.
Character first_character(std::string_view text);

/// Where the character starts that has a byte at `index`.
std::size_t start_of_character(std::string_view text, std::size_t index);

bool is_valid_utf8(std::string_view text);
std::size_t count_characters(std::string_view text);
/// The length as JavaScript and Telegram count it.
std::size_t count_utf16_units(std::string_view text);

/// Valid UTF-8 on one line, without control or bidi characters, and short enough to show.
std::string tidy_name(std::string_view name);

}  // namespace bot24::chat
