#include "bot/site/admin/replies_json.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>

#include "bot/platforms/kit/json_view.hpp"

namespace bot24::site::admin {
namespace {

using chat::KeywordReply;
using platforms::kit::JsonView;

// WeChat's own console takes 200 rules, each with 10 keywords of 30 characters.
constexpr std::size_t max_replies = 1000;
constexpr std::size_t max_keywords = 50;
constexpr std::size_t max_keyword_characters = 100;

void refuse_unknown_fields(const boost::json::value& value, const std::set<std::string>& known) {
  if (!value.is_object()) throw std::invalid_argument("it must be a JSON object");
  for (const auto& field : value.get_object()) {
    if (known.contains(field.key())) continue;
    throw std::invalid_argument(fmt::format("{} is not a field; there are {}",
                                            std::string(field.key()), fmt::join(known, ", ")));
  }
}

std::string own_text(const JsonView& field, std::string_view name) {
  field.check(field.is_text() || !field.exists(), "must be a string");
  std::string text = boost::trim_copy(field.text());
  // XML cannot carry them.
  std::erase_if(text,
                [](unsigned char byte) { return byte < ' ' && byte != '\n' && byte != '\t'; });
  if (text.size() <= chat::max_own_text_bytes) return text;
  throw BadReplies(fmt::format("{} has {} bytes, and WeChat takes {}", name, text.size(),
                               chat::max_own_text_bytes),
                   "too_long");
}

std::vector<std::string> keywords_in(const JsonView& list, std::string_view name) {
  list.check(list.is_list(), "must be a list of strings");
  std::vector<std::string> keywords;
  for (const auto& item : list.items()) {
    list.check(item.is_text(), "must be a list of strings");
    const auto& keyword = keywords.emplace_back(own_text(item, name));
    if (chat::key_of_keyword(keyword).empty())
      throw BadReplies(fmt::format("{} has an empty one", name), "no_keyword");
    if (keywords.size() > max_keywords ||
        chat::count_characters(keyword) > max_keyword_characters) {
      throw BadReplies(fmt::format("{} may have {}, each of {} characters", name, max_keywords,
                                   max_keyword_characters),
                       "keyword_limit");
    }
  }
  return keywords;
}

bool is_command(const std::string& text, const reading::Reader& reader) {
  const auto meaning = reader.read(text, {}).meaning;
  const auto* help = std::get_if<reading::Help>(&meaning);
  return help != nullptr ? help->asked : !std::holds_alternative<reading::Complaint>(meaning);
}

KeywordReply reply_in(const boost::json::value& value, const reading::Reader& reader) {
  refuse_unknown_fields(value, {"keywords", "match", "text", "command"});
  const JsonView fields(value);
  KeywordReply reply{
      keywords_in(fields["keywords"].required(), "keywords"),
      fields["match"].checked_choice<KeywordReply::Match>().value_or(KeywordReply::Match::equals),
      own_text(fields["text"], "text"), own_text(fields["command"], "command")};
  if (reply.keywords.empty()) throw BadReplies("keywords is empty", "no_keyword");
  if (reply.text.empty() == reply.command.empty())
    throw BadReplies("it needs either a text or a command", "no_text");
  if (!reply.command.empty() && !is_command(reply.command, reader))
    throw BadReplies("command is not one that the game understands", "no_command");
  return reply;
}

std::vector<KeywordReply> replies_in(const boost::json::array& list,
                                     const reading::Reader& reader) {
  if (list.size() > max_replies)
    throw BadReplies(fmt::format("there may be {} replies", max_replies), "too_many");
  std::vector<KeywordReply> replies;
  for (const auto& item : list) {
    try {
      replies.push_back(reply_in(item, reader));
    } catch (const std::invalid_argument& fault) {
      const auto* known = dynamic_cast<const BadReplies*>(&fault);
      throw BadReplies(fmt::format("replies[{}]: {}", replies.size(), fault.what()),
                       known != nullptr ? known->reason : "malformed");
    }
  }
  return replies;
}

}  // namespace

boost::json::object to_json(const chat::OwnReplies& own) {
  boost::json::array replies;
  for (const auto& [keywords, match, text, command] : own.replies) {
    boost::json::object reply{{"keywords", boost::json::value_from(keywords)},
                              {"match", game::name_of(match)}};
    reply[command.empty() ? "text" : "command"] = command.empty() ? text : command;
    replies.push_back(std::move(reply));
  }
  return {{"replies", std::move(replies)},    {"welcome", own.welcome},
          {"otherwise", own.otherwise},       {"menu", boost::json::value_from(own.menu)},
          {"carried_over", own.carried_over}, {"menu_pending", own.menu_pending},
          {"revision", own.revision}};
}

void read_into(chat::OwnReplies& own, const boost::json::value& body,
               const reading::Reader& reader) {
  refuse_unknown_fields(body, {"replies", "welcome", "otherwise", "menu", "carried_over",
                               "menu_pending", "revision"});
  const JsonView fields(body);
  if (fields["replies"].exists()) {
    fields["replies"].check(fields["replies"].is_list(), "must be a list");
    own.replies = replies_in(body.at("replies").get_array(), reader);
  }
  if (fields["welcome"].exists()) own.welcome = own_text(fields["welcome"], "welcome");
  if (fields["otherwise"].exists()) own.otherwise = own_text(fields["otherwise"], "otherwise");
  if (fields["menu"].exists()) own.menu = keywords_in(fields["menu"], "menu");
  own.carried_over = fields["carried_over"].checked_flag(own.carried_over);
  own.menu_pending = fields["menu_pending"].checked_flag(own.menu_pending);
}

}  // namespace bot24::site::admin
