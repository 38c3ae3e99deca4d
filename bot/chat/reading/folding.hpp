#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace bot24::chat::reading {

struct Character {
  char32_t code = 0;
  /// In bytes.
  std::size_t size = 0;
};

/// The first character; a byte that is not valid UTF-8 gives U+FFFD.
Character first_character(std::string_view text);

bool is_valid_utf8(std::string_view text);
std::size_t count_characters(std::string_view text);

inline bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
inline bool is_capital(char byte) { return byte >= 'A' && byte <= 'Z'; }

bool is_letter(char32_t code);
/// A letter of a script that puts spaces between its words.
bool is_alphabetic(char32_t code);

/// One spelling for each character: `３`, `③` and a keycap all become `3`, `²` becomes `^2`, and
/// what is invisible goes. ASCII keeps its case.
std::string fold(std::string_view text);

/// How much of `text` it takes to give the first `folded_size` bytes of its folded form.
std::size_t unfolded_size(std::string_view text, std::size_t folded_size);

}  // namespace bot24::chat::reading
