#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "bot/chat/text.hpp"

namespace bot24::reading {

/// In folded text it follows a number that was typed as one picture, such as `①`.
inline constexpr char picture_end = '\t';

inline bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
inline bool is_capital(char byte) { return byte >= 'A' && byte <= 'Z'; }

bool is_letter(char32_t code);
/// A letter of a script that puts spaces between its words.
bool is_alphabetic(char32_t code);

/// One spelling for each character: `３`, `③` and a keycap all become `3`, `²` becomes `^2`, and
/// what is invisible goes. ASCII keeps its case.
std::string fold(std::string_view text);

/// For each number of bytes of its folded form, how much of `text` it takes to give them.
std::vector<std::size_t> unfolded_sizes(std::string_view text);

}  // namespace bot24::reading
