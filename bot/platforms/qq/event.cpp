#include "bot/platforms/qq/event.hpp"

#include "bot/platforms/kit/chat_id.hpp"
#include "bot/platforms/kit/gateway_fields.hpp"

namespace bot24::platforms::qq {
namespace {

using kit::JsonView;

/// The bot was added to a group or as a friend, or removed.
std::optional<chat::Message> read_membership(const JsonView& frame, chat::Event what, bool group) {
  const auto event = frame["d"];
  const auto place = event[group ? "group_openid" : "openid"].id();
  if (place.empty()) return std::nullopt;
  const auto id = frame["id"].id();
  const auto actor = event["op_member_openid"].id();
  return chat::Message{.id = id,
                       .chat = kit::chat_of(platform_name, group, place),
                       .user = {actor.empty() ? place : actor},
                       .event = what,
                       .language = "zh",
                       .reply_token = id.empty() ? "" : std::string(event_token) + id};
}

std::optional<chat::Message> read_message(const JsonView& event, bool group, bool is_mention) {
  const auto author = event["author"];
  chat::Message message{
      .id = event["id"].id(),
      .user = {author[group ? "member_openid" : "user_openid"].id(), author["username"].text()},
      .addressed = is_mention,
      .language = "zh",
      .sent_at = kit::iso_time(event["timestamp"]),
      .max_reply_bytes = max_reply_bytes};
  const auto place = group ? event["group_openid"].id() : message.user.id;
  if (message.id.empty() || message.user.id.empty() || place.empty() || author["bot"].flag())
    return std::nullopt;
  message.chat = kit::chat_of(platform_name, group, place);
  message.reply_token = std::string(message_token) + message.id;
  std::string own_id;
  for (const auto& mention : event["mentions"].items()) {
    if (!mention["is_you"].flag()) continue;
    own_id = mention["id"].id();
    message.addressed = true;
  }
  message.text = kit::without_tags(event["content"].text(), own_id);
  if (!group && message.text.find_first_not_of(' ') == std::string::npos)
    message.event = chat::Event::unreadable;
  if (const auto role = author["member_role"].text(); !role.empty()) {
    message.user.role = role == "owner" || role == "admin" ? game::Role::admin : game::Role::member;
  }
  return message;
}

std::optional<chat::Message> read_tap(const JsonView& frame) {
  constexpr std::int64_t button_type = 11;
  const auto event = frame["d"];
  const auto group_id = event["group_openid"].id();
  const bool group = !group_id.empty();
  const auto user = event[group ? "group_member_openid" : "user_openid"].id();
  const auto id = event["id"].id();
  if (event["type"].number() != button_type || id.empty() || user.empty()) return std::nullopt;
  return chat::Message{.id = id,
                       .chat = kit::chat_of(platform_name, group, group ? group_id : user),
                       .user = {user},
                       .text = event["data"]["resolved"]["button_data"].text(),
                       .addressed = true,
                       .language = "zh",
                       .is_for_this_bot = true,
                       .reply_token = std::string(event_token) + frame["id"].id(),
                       .max_reply_bytes = max_reply_bytes};
}

}  // namespace

std::optional<chat::Message> read_event(const JsonView& frame) {
  const auto type = frame["t"].text();
  if (type == "INTERACTION_CREATE") return read_tap(frame);
  const bool group = type.starts_with("GROUP_");
  if (type == "GROUP_ADD_ROBOT" || type == "FRIEND_ADD")
    return read_membership(frame, chat::Event::arrived, group);
  if (type == "GROUP_DEL_ROBOT" || type == "FRIEND_DEL")
    return read_membership(frame, chat::Event::left, group);
  const bool is_mention = type == "GROUP_AT_MESSAGE_CREATE";
  if (!is_mention && type != "GROUP_MESSAGE_CREATE" && type != "C2C_MESSAGE_CREATE")
    return std::nullopt;
  return read_message(frame["d"], group, is_mention);
}

}  // namespace bot24::platforms::qq
