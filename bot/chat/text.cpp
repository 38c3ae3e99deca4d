#include "bot/chat/text.hpp"

#include <utf8proc.h>

#include <algorithm>

namespace bot24::chat {
namespace {

constexpr std::size_t max_character_bytes = 4;
constexpr char32_t zero_width_non_joiner = 0x200C;
constexpr char32_t zero_width_joiner = 0x200D;
constexpr char32_t last_of_one_utf16_unit = 0xFFFF;
constexpr Character broken_byte{U'\uFFFD', 1};

bool is_broken(Character character) {
  return character.code == broken_byte.code && character.size == broken_byte.size;
}

utf8proc_category_t category_of(char32_t code) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(code));
}

bool is_blank(char32_t code) {
  const auto category = category_of(code);
  return (code >= '\t' && code <= '\r') || category == UTF8PROC_CATEGORY_ZS ||
         category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP;
}

/// Joiners hold emoji and some scripts together, so they may stay inside a word.
bool is_unwanted(char32_t code, bool inside_word) {
  if (code == zero_width_joiner || code == zero_width_non_joiner) return !inside_word;
  const auto category = category_of(code);
  // XML cannot carry these two.
  const bool is_noncharacter = code == 0xFFFE || code == 0xFFFF;
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF || is_noncharacter;
}

}  // namespace

Character first_character(std::string_view text) {
  if (text.empty()) return {};
  if (static_cast<unsigned char>(text.front()) < 0x80) return {static_cast<char32_t>(text[0]), 1};
  utf8proc_int32_t code = 0;
  const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                     std::ssize(text), &code);
  if (size <= 0) return broken_byte;
  return {static_cast<char32_t>(code), static_cast<std::size_t>(size)};
}

std::size_t start_of_character(std::string_view text, std::size_t index) {
  for (auto back = std::min(index, max_character_bytes - 1); back > 0; --back) {
    if (first_character(text.substr(index - back)).size > back) return index - back;
  }
  return index;
}

bool is_valid_utf8(std::string_view text) {
  while (!text.empty()) {
    const Character character = first_character(text);
    if (is_broken(character)) return false;
    text.remove_prefix(character.size);
  }
  return true;
}

std::size_t count_characters(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) text.remove_prefix(first_character(text).size);
  return count;
}

std::size_t count_utf16_units(std::string_view text) {
  std::size_t count = 0;
  while (!text.empty()) {
    const auto [code, size] = first_character(text);
    count += code > last_of_one_utf16_unit ? 2 : 1;
    text.remove_prefix(size);
  }
  return count;
}

std::string tidy_name(std::string_view name) {
  std::string tidy;
  std::size_t characters = 0;
  bool after_blank = false;
  while (!name.empty()) {
    const Character character = first_character(name);
    const auto bytes = name.substr(0, character.size);
    name.remove_prefix(bytes.size());
    if (is_broken(character)) continue;

    if (is_blank(character.code)) {
      after_blank = !tidy.empty();
    } else if (!is_unwanted(character.code, !tidy.empty() && !after_blank)) {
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
