#include "bot/platforms/wechat/content.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>

#include "bot/net/http.hpp"

namespace bot24::platforms::wechat {
namespace {

constexpr std::string_view paragraph_break = "\n\n";
constexpr std::string_view link_separator = " · ";
constexpr std::size_t usual_link_bytes = 256;

bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }

constexpr bool is_plain(char byte) {
  return byte != '<' && byte != '>' && (byte == '\n' || static_cast<unsigned char>(byte) >= ' ');
}

/// WeChat has no escape for its markup, so angle brackets become their full-width twins.
std::string without_markup(std::string text) {
  static constexpr auto plain_bytes = [] {
    std::array<bool, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte)
      table.at(byte) = is_plain(static_cast<char>(byte));
    return table;
  }();
  if (std::ranges::all_of(text, [](unsigned char byte) { return plain_bytes[byte]; })) return text;
  std::string safe;
  safe.reserve(text.size());
  for (const char byte : text) {
    if (byte == '<') {
      safe += "＜";
    } else if (byte == '>') {
      safe += "＞";
    } else if (is_plain(byte)) {
      safe += byte;
    }
  }
  return safe;
}

/// Chinese stays as it is, which WeChat takes, in a third of the room.
std::string encode_command(std::string_view command) {
  std::string encoded;
  for (auto at = command.begin(); at != command.end();) {
    const auto chinese = std::find_if_not(at, command.end(), is_ascii);
    encoded += net::url_encode({at, chinese});
    at = std::find_if(chinese, command.end(), is_ascii);
    encoded.append(chinese, at);
  }
  return encoded;
}

void append_link(std::string& line, std::string_view command, std::string label, int number) {
  line.append(R"(<a href="weixin://bizmsgmenu?msgmenucontent=)")
      .append(encode_command(command))
      .append("&msgmenuid=")
      .append(std::to_string(number))
      .append(R"(">)")
      .append(without_markup(std::move(label)))
      .append("</a>");
}

std::string link_line(const chat::Replies& replies) {
  std::string line;
  line.reserve(usual_link_bytes);
  int number = 0;
  for (const auto& suggestion : chat::joined_suggestions(replies)) {
    if (number > 0) line += link_separator;
    append_link(line, suggestion.command, suggestion.label, ++number);
  }
  return line;
}

std::string word_list(const std::vector<std::string>& words, bool links) {
  std::string list;
  int number = 0;
  for (const auto& word : words) {
    list += ++number > 1 ? "\n👉 " : "👉 ";
    if (links) {
      append_link(list, word, word, number);
    } else {
      list += without_markup(word);
    }
  }
  return list;
}

bool append_if_it_fits(std::string& content, std::string_view line) {
  if (line.empty() || content.size() + paragraph_break.size() + line.size() > max_content_bytes) {
    return false;
  }
  content.reserve(content.size() + paragraph_break.size() + line.size());
  content.append(content.empty() ? "" : paragraph_break).append(line);
  return true;
}

}  // namespace

std::string to_content(const chat::Replies& replies, bool links) {
  auto content = without_markup(chat::joined_text(replies));
  content.resize(chat::cut_to_fit(content, max_content_bytes).size());
  if (!links || !append_if_it_fits(content, link_line(replies))) {
    append_if_it_fits(content, without_markup(chat::suggestion_line(replies)));
  }
  return content;
}

std::string with_menu(std::string content, const std::vector<std::string>& words,
                      const std::string& menu_word, bool links) {
  if (words.empty() || append_if_it_fits(content, word_list(words, links))) return content;
  if (content.empty())
    return std::string(chat::cut_to_fit(word_list(words, false), max_content_bytes));
  append_if_it_fits(content, word_list({menu_word}, links));
  return content;
}

std::string web_link(std::string title, std::string url) {
  boost::replace_all(url, "\"", "%22");
  return fmt::format(R"(<a href="{}">{}</a>)", without_markup(std::move(url)),
                     without_markup(std::move(title)));
}

}  // namespace bot24::platforms::wechat
