#include "bot/platforms/wecom/markdown.hpp"

#include <cctype>

#include "bot/chat/reply.hpp"
#include "bot/platforms/kit/markdown.hpp"

namespace bot24::platforms::wecom {
namespace {

constexpr std::size_t max_content_bytes = 20'480;

bool is_alphanumeric(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; }

bool is_markup(char before, char c, char after) {
  // Inside a word, as in the usual user id `li_lei`, it is only an underscore.
  if (c == '_') return !is_alphanumeric(before) || !is_alphanumeric(after);
  if (c == '#' || c == '-' || c == '+') return before == '\n';
  return std::string_view("\\*`[]~").find(c) != std::string_view::npos;
}

}  // namespace

std::string to_markdown(std::string_view text) {
  std::string markdown;
  for (std::size_t i = 0; i < text.size(); ++i) {
    // `<@all>` and `<font>` are WeCom's own, and need not heed a backslash.
    if (text[i] == '<' || text[i] == '>') {
      markdown += text[i] == '<' ? "＜" : "＞";
      continue;
    }
    // A no-break space starts no list, and looks the same where WeCom would have made none.
    if (i > 0 && kit::is_list_dot(text, i - 1)) {
      markdown += "\u00A0";
      continue;
    }
    if (is_markup(i > 0 ? text[i - 1] : '\n', text[i], i + 1 < text.size() ? text[i + 1] : '\n')) {
      markdown += '\\';
    }
    markdown += text[i];
  }
  return std::string(chat::cut_to_fit(markdown, max_content_bytes));
}

}  // namespace bot24::platforms::wecom
