#include "bot/platforms/wecom/callback.hpp"

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>

#include "bot/platforms/kit/chat_id.hpp"

namespace bot24::platforms::wecom {
namespace {

using kit::JsonView;

// The narrow space with which the WeChat family's clients end a mention.
constexpr std::string_view end_of_mention = "\u2005";
constexpr std::size_t max_words_in_name = 4;

std::string text_of(JsonView body) {
  const auto type = body["msgtype"].text();
  if (type == "text" || type == "voice") return body[type]["content"].text();
  std::string text;
  for (const auto& item : body["mixed"]["msg_item"].items()) {
    text += item["text"]["content"].text() + " ";
  }
  return boost::trim_copy(text);
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Takes the first word off the text, with the blanks after it.
std::string_view take_word(std::string_view& text) {
  const auto word = text.substr(0, text.find_first_of(" \n"));
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \n", word.size())));
  return word;
}

/// The text without the mention. If nothing marks where the name ends: without its first word, its
/// first two, and so on.
std::vector<std::string> without_mention(const std::string& text, const std::string& bot_name) {
  if (const auto at = text.find("@" + bot_name); !bot_name.empty() && at != std::string::npos) {
    return {text.substr(0, at) + " " + text.substr(at + 1 + bot_name.size())};
  }
  const auto at = text.find('@');
  if (at == std::string::npos) return {text};
  const auto before = text.substr(0, at);
  if (const auto end = text.find(end_of_mention, at); end != std::string::npos) {
    return {before + text.substr(end + end_of_mention.size())};
  }
  std::vector<std::string> cuts;
  for (auto after = std::string_view(text).substr(at);
       !after.empty() && cuts.size() < max_words_in_name;) {
    const auto word = take_word(after);
    // Better to ask about five numbers than to solve the wrong four.
    if (std::ranges::all_of(word, is_digit) && !after.empty() && is_digit(after.front())) break;
    cuts.push_back(before + std::string(after));
  }
  return cuts;
}

}  // namespace

std::optional<chat::Message> read_callback(JsonView body, const std::string& bot_name) {
  const bool group = body["chattype"].text() == "group";
  chat::Message message;
  message.id = body["msgid"].id();
  // WeCom tells neither a name nor who is an admin.
  message.user.id = body["from"]["userid"].id();
  const auto chat_id = group ? body["chatid"].id() : message.user.id;
  if (chat_id.empty() || message.user.id.empty()) return std::nullopt;
  message.chat = kit::chat_of(platform_name, group, chat_id);
  message.language = "zh";
  message.sent_at = body["create_time"].time();
  // In a group the bot is only ever given messages that mention it.
  message.addressed = true;

  if (body["event"].exists()) {
    if (body["event"]["eventtype"].text() != "enter_chat") return std::nullopt;
    message.event = chat::Event::arrived;
  } else if (auto text = text_of(body); text.empty()) {
    message.event = chat::Event::unreadable;
  } else if (!group) {
    message.text = std::move(text);
  } else {
    auto cuts = without_mention(text, bot_name);
    for (auto& cut : cuts) boost::trim(cut);
    message.text = cuts.front();
    message.other_texts.assign(cuts.begin() + 1, cuts.end());
  }
  return message;
}

}  // namespace bot24::platforms::wecom
