#include "bot/platforms/wecom/callback.hpp"

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>

#include "bot/platforms/relay/chat_id.hpp"

namespace bot24::platforms::wecom {
namespace {

using relay::JsonView;

// The narrow space with which the WeChat family's clients end a mention.
constexpr std::string_view end_of_mention = "\u2005";
constexpr int max_words_in_name = 4;

std::string text_of(JsonView body) {
  const auto type = body["msgtype"].text();
  if (type == "text" || type == "voice") return body[type]["content"].text();
  std::string text;
  for (const auto item : body["mixed"]["msg_item"].items()) {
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

}  // namespace

std::optional<chat::Message> CallbackReader::read(JsonView body) const {
  const bool group = body["chattype"].text() == "group";
  chat::Message message;
  message.id = body["msgid"].id();
  // WeCom tells neither a name nor who is an admin.
  message.user.id = body["from"]["userid"].id();
  const auto chat_id = group ? body["chatid"].id() : message.user.id;
  if (chat_id.empty() || message.user.id.empty()) return std::nullopt;
  message.chat = relay::chat_of(platform_name, group, chat_id);
  message.language = "zh";
  // In a group the bot is only ever given messages that mention it.
  message.addressed = true;

  if (body["event"].exists()) {
    if (body["event"]["eventtype"].text() != "enter_chat") return std::nullopt;
    message.event = chat::Event::arrived;
  } else if (auto text = text_of(body); text.empty()) {
    message.event = chat::Event::unreadable;
  } else {
    message.text = group ? boost::trim_copy(without_mention(text)) : std::move(text);
  }
  return message;
}

std::string CallbackReader::without_mention(const std::string& text) const {
  if (const auto at = text.find("@" + bot_name_); !bot_name_.empty() && at != std::string::npos) {
    return text.substr(0, at) + " " + text.substr(at + 1 + bot_name_.size());
  }
  const auto at = text.find('@');
  if (at == std::string::npos) return text;
  const auto before = text.substr(0, at);
  if (const auto end = text.find(end_of_mention, at); end != std::string::npos) {
    return before + text.substr(end + end_of_mention.size());
  }
  return without_guessed_name(before, std::string_view(text).substr(at));
}

/// Nothing marks the end of a name with spaces, so it is the fewest words that leave a request.
std::string CallbackReader::without_guessed_name(const std::string& before,
                                                 std::string_view after) const {
  take_word(after);
  auto shortest = before + std::string(after);
  if (is_understood(shortest)) return shortest;
  for (int words = 2; words <= max_words_in_name && !after.empty(); ++words) {
    const auto word = take_word(after);
    // Better to ask about five numbers than to solve the wrong four.
    if (std::ranges::all_of(word, is_digit) && !after.empty() && is_digit(after.front())) break;
    if (auto rest = before + std::string(after); is_understood(rest)) return rest;
  }
  return shortest;
}

bool CallbackReader::is_understood(const std::string& text) const {
  const auto reading = reader_.read(text, {.group = true, .addressed = true});
  const auto* help = std::get_if<chat::Help>(&reading.meaning);
  return help != nullptr ? help->asked : std::holds_alternative<game::Intent>(reading.meaning);
}

}  // namespace bot24::platforms::wecom
