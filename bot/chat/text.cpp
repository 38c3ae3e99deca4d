#include "bot/chat/text.hpp"

#include <utf8proc.h>

namespace bot24::chat {
namespace {

constexpr utf8proc_int32_t zero_width_non_joiner = 0x200C;
constexpr utf8proc_int32_t zero_width_joiner = 0x200D;

bool is_blank(utf8proc_int32_t character) {
  const auto category = utf8proc_category(character);
  return (character >= '\t' && character <= '\r') || category == UTF8PROC_CATEGORY_ZS ||
         category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP;
}

/// Joiners hold emoji and some scripts together, so they may stay inside a word.
bool is_unwanted(utf8proc_int32_t character, bool inside_word) {
  if (character == zero_width_joiner || character == zero_width_non_joiner) return !inside_word;
  const auto category = utf8proc_category(character);
  // XML cannot carry these two.
  const bool is_noncharacter = character == 0xFFFE || character == 0xFFFF;
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF || is_noncharacter;
}

}  // namespace

std::string tidy_name(std::string_view name) {
  std::string tidy;
  std::size_t characters = 0;
  bool after_blank = false;
  while (!name.empty()) {
    utf8proc_int32_t character = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(name.data()),
                                         std::ssize(name), &character);
    const auto bytes = name.substr(0, length > 0 ? static_cast<std::size_t>(length) : 1);
    name.remove_prefix(bytes.size());
    if (length <= 0) continue;

    if (is_blank(character)) {
      after_blank = !tidy.empty();
    } else if (!is_unwanted(character, !tidy.empty() && !after_blank)) {
      characters += after_blank ? 2 : 1;
      if (characters > max_name_characters) break;
      if (after_blank) tidy += ' ';
      tidy += bytes;
      after_blank = false;
    }
  }
  return tidy;
}

}  // namespace bot24::chat
