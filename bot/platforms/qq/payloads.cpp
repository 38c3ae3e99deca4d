#include "bot/platforms/qq/payloads.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <map>

#include "bot/chat/text.hpp"
#include "bot/net/crypto.hpp"
#include "bot/platforms/kit/markdown.hpp"

namespace bot24::platforms::qq {
namespace {

namespace json = boost::json;

enum class MessageType { text = 0, markdown = 2, media = 7 };
constexpr int opens_link = 0;
constexpr int for_everyone = 2;
constexpr std::size_t max_label_characters = 10;
constexpr std::size_t buttons_in_a_row = 3;
constexpr std::size_t max_rows = 5;

/// QQ documents no escape for its Markdown, so each sign becomes its full-width twin.
std::string inert_markdown(std::string_view text) {
  static const std::map<char, std::string_view> twins{
      {'<', "＜"}, {'>', "＞"}, {'*', "＊"}, {'_', "＿"}, {'`', "｀"},
      {'~', "～"}, {'[', "［"}, {']', "］"}, {'|', "｜"}, {'\\', "＼"}};
  std::string markdown;
  // No name holds an address, so each is the bot's own.
  bool is_in_link = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char sign = text[at];
    const bool opens_line = at == 0 || text[at - 1] == '\n';
    is_in_link = text.substr(at).starts_with("://") || (is_in_link && sign != ' ' && sign != '\n');
    if (twins.contains(sign) && !(is_in_link && (sign == '_' || sign == '~'))) {
      markdown += twins.at(sign);
    } else if (opens_line && (sign == '#' || sign == '-' || sign == '+')) {
      markdown.append("\u200B").push_back(sign);
    } else if (at > 0 && kit::is_list_dot(text, at - 1)) {
      markdown += "\u00A0";
    } else {
      markdown += sign;
    }
  }
  return markdown;
}

std::string short_label(std::string label) {
  if (chat::count_characters(label) <= max_label_characters) return label;
  while (chat::count_characters(label) >= max_label_characters)
    label.resize(chat::start_of_character(label, label.size() - 1));
  return label + "…";
}

json::object button_of(std::size_t place, const std::string& label, int type,
                       const std::string& data) {
  const std::string shown = short_label(label);
  return {{"id", std::to_string(place + 1)},
          {"render_data", json::object{{"label", shown}, {"visited_label", shown}, {"style", 1}}},
          {"action", json::object{{"type", type},
                                  {"data", data},
                                  {"permission", json::object{{"type", for_everyone}}},
                                  {"unsupport_tips", data}}}};
}

}  // namespace

json::object plain_message(const std::string& text) {
  // QQ has no escape for its tags.
  const auto content = boost::replace_all_copy(boost::replace_all_copy(text, "<", "＜"), ">", "＞");
  return {{"msg_type", static_cast<int>(MessageType::text)}, {"content", content}};
}

json::object message_with_buttons(const chat::Replies& replies, const std::string& answer_label,
                                  Tap tap) {
  json::array rows;
  std::size_t count = 0;
  const auto add = [&](const std::string& label, int type, const std::string& data) {
    if (count == max_rows * buttons_in_a_row) return;
    if (count % buttons_in_a_row == 0) rows.push_back(json::object{{"buttons", json::array()}});
    rows.back().at("buttons").as_array().push_back(button_of(count++, label, type, data));
  };
  if (const auto* way = chat::private_answer_in(replies); way != nullptr && !way->url.empty())
    add(way->label, opens_link, way->url);
  if (!answer_label.empty()) add(answer_label, static_cast<int>(Tap::fills_input), " ");
  for (const auto& [label, command] : chat::joined_suggestions(replies))
    add(label, static_cast<int>(tap), command);
  if (count == 0) return {};

  json::object message{{"msg_type", static_cast<int>(MessageType::markdown)}};
  message["markdown"].emplace_object()["content"] = inert_markdown(chat::joined_text(replies));
  message["keyboard"].emplace_object()["content"].emplace_object()["rows"] = std::move(rows);
  return message;
}

json::object picture_upload(const std::string& png) {
  constexpr int picture_type = 1;
  return {
      {"file_type", picture_type}, {"file_data", net::base64_encode(png)}, {"srv_send_msg", false}};
}

json::object picture_message(const std::string& file_info) {
  return {{"msg_type", static_cast<int>(MessageType::media)},
          {"media", json::object{{"file_info", file_info}}}};
}

}  // namespace bot24::platforms::qq
