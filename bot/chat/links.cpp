#include "bot/chat/links.hpp"

#include <algorithm>

namespace bot24::chat {
namespace {

constexpr int dots_in_ip_address = 3;

bool is_latin_letter(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

/// A domain may be in any script.
bool may_start_domain(char byte) {
  return is_latin_letter(byte) || static_cast<unsigned char>(byte) >= 0x80;
}

bool starts_ip_address(std::string_view text) {
  const auto numbers = text.substr(0, text.find_first_not_of(".0123456789"));
  return std::ranges::count(numbers, '.') >= dots_in_ip_address && !text.starts_with("..");
}

}  // namespace

std::string without_links(std::string_view text) {
  std::string plain;
  for (; !text.empty(); text.remove_prefix(1)) {
    const char next = text.size() > 1 ? text[1] : ' ';
    if (text.starts_with("://")) {
      plain += "：";
    } else if (text[0] == '.' && (may_start_domain(next) || starts_ip_address(text))) {
      plain += "．";
    } else if (text[0] == '@' && is_latin_letter(next)) {
      plain += "＠";
    } else {
      plain += text[0];
    }
  }
  return plain;
}

}  // namespace bot24::chat
