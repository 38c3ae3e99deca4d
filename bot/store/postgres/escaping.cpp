#include "bot/store/postgres/escaping.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <charconv>

namespace bot24::store::postgres {
namespace {

constexpr char escape_mark = '\x01';

}  // namespace

std::string escape(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    utf8proc_int32_t character = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()),
                                         std::ssize(bytes), &character);
    const bool is_plain = length > 0 && character > escape_mark;
    if (is_plain) {
      text += bytes.substr(0, length);
    } else {
      text += fmt::format("{}{:02x}", escape_mark, static_cast<unsigned char>(bytes[0]));
    }
    bytes.remove_prefix(is_plain ? length : 1);
  }
  return text;
}

std::string unescape(std::string_view text) {
  std::string bytes;
  for (std::size_t at = 0; (at = text.find(escape_mark)) != text.npos && at + 3 <= text.size();) {
    unsigned char byte = 0;
    std::from_chars(&text[at + 1], &text[at + 1] + 2, byte, 16);
    bytes.append(text.substr(0, at)).push_back(static_cast<char>(byte));
    text.remove_prefix(at + 3);
  }
  return bytes.append(text);
}

}  // namespace bot24::store::postgres
