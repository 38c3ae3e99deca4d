#include "bot/chat/names.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include "bot/chat/text.hpp"

namespace bot24::chat {
namespace {

/// Unicode counts it as a symbol, but it prints as a space.
constexpr char32_t blank_braille = U'\u2800';

/// The text's NFKC case folding, with only the characters that `keeps` takes.
std::string folded_name(std::string_view text, unsigned extra_options,
                        bool (*keeps)(int category)) {
  const auto options = static_cast<utf8proc_option_t>(  // NOLINT(*EnumCastOutOfRange): flags
      UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE | extra_options);
  utf8proc_uint8_t* mapped = nullptr;
  const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                 std::ssize(text), &mapped, options);
  const std::unique_ptr<void, void (*)(void*)> owner(mapped, std::free);
  std::string kept;
  std::string_view rest(reinterpret_cast<const char*>(mapped), std::max<std::ptrdiff_t>(size, 0));
  while (!rest.empty()) {
    const auto [code, bytes] = first_character(rest);
    if (code != blank_braille && keeps(utf8proc_category(static_cast<utf8proc_int32_t>(code)))) {
      kept += rest.substr(0, bytes);
    }
    rest.remove_prefix(bytes);
  }
  return kept;
}

std::string letters_and_digits(std::string_view text) {
  return folded_name(text, UTF8PROC_STRIPMARK, [](int category) {
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
  });
}

bool contains_any(const std::string& text, const std::vector<std::string>& parts) {
  return std::ranges::any_of(parts, [&](const auto& part) { return text.find(part) != text.npos; });
}

}  // namespace

std::string key_of_text(std::string_view text) {
  // Most texts are ASCII, which needs none of Unicode's tables.
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x7F; })) {
    std::string key;
    for (const char byte : text) {
      if (byte > ' ')
        key += byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
    }
    return key;
  }
  return folded_name(text, 0, [](int category) {
    return category < UTF8PROC_CATEGORY_ZS || category > UTF8PROC_CATEGORY_CF;
  });
}

BlockedWords::BlockedWords(const std::vector<std::string>& words) {
  for (const auto& word : words) {
    if (auto letters = letters_and_digits(word); !letters.empty()) {
      words_.push_back(std::move(letters));
    } else if (auto key = key_of_text(word); !key.empty()) {
      symbols_.push_back(std::move(key));
    }
  }
}

bool BlockedWords::found_in(std::string_view name) const {
  return (!words_.empty() && contains_any(letters_and_digits(name), words_)) ||
         (!symbols_.empty() && contains_any(key_of_text(name), symbols_));
}

}  // namespace bot24::chat
