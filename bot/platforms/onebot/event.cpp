#include "bot/platforms/onebot/event.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "bot/net/crypto.hpp"
#include "bot/platforms/kit/chat_id.hpp"

namespace bot24::platforms::onebot {
namespace {

using game::Role;
using kit::JsonView;

constexpr std::string_view code_opening = "[CQ:";

struct Segment {
  std::string type;
  /// The text, the person mentioned, or the id of the message quoted.
  std::string value;
};
using Segments = std::vector<Segment>;

std::string_view value_key(std::string_view type) { return type == "at" ? "qq" : "id"; }

Segment plain_segment(std::string_view escaped) {
  std::string text(escaped);
  boost::replace_all(text, "&#91;", "[");
  boost::replace_all(text, "&#93;", "]");
  boost::replace_all(text, "&#44;", ",");
  // Last, so that `&amp;#91;` stays `&#91;`.
  boost::replace_all(text, "&amp;", "&");
  return {"text", std::move(text)};
}

/// `code` is as `at,qq=123,name=Ann`.
Segment coded_segment(std::string_view code) {
  const auto up_to_comma = [](std::string_view text) { return text.substr(0, text.find(',')); };
  Segment segment{std::string(up_to_comma(code)), {}};
  const auto key = fmt::format(",{}=", value_key(segment.type));
  if (const auto at = code.find(key); at != std::string_view::npos) {
    segment.value = up_to_comma(code.substr(at + key.size()));
  }
  return segment;
}

Segments split_string(std::string_view text) {
  Segments segments;
  for (;;) {
    const auto start = text.find(code_opening);
    const auto end = text.find(']', start);
    if (end == std::string_view::npos) break;
    segments.push_back(plain_segment(text.substr(0, start)));
    segments.push_back(coded_segment(text.substr(0, end).substr(start + code_opening.size())));
    text.remove_prefix(end + 1);
  }
  segments.push_back(plain_segment(text));
  return segments;
}

Segments segments_of(JsonView message) {
  if (message.is_text()) return split_string(message.text());
  Segments segments;
  for (const auto& item : message.items()) {
    const auto type = item["type"].text();
    const auto data = item["data"];
    segments.push_back({type, type == "text" ? data["text"].text() : data[value_key(type)].id()});
  }
  return segments;
}

void read_content(const Segments& segments, const std::string& self, Incoming& incoming) {
  auto& message = incoming.message;
  message.addressed = std::ranges::any_of(segments, [&](const Segment& segment) {
    return segment.type == "at" && segment.value == self;
  });
  for (const auto& [type, value] : segments) {
    if (type == "reply") incoming.quoted = value;
    if (type == "text") {
      message.text += value;
    } else {
      // The reader must know that `/play` is meant for someone else, but not see their number.
      // TIM gives every mention as 0, which may be the bot's.
      message.text += type == "at" && !message.addressed && value != "0" ? " @someone " : " ";
    }
  }
  boost::trim(message.text);
  if (message.text.empty() && !message.addressed) message.event = chat::Event::unreadable;
}

/// The bot was removed, or the group disbanded: LLOneBot has a notice of its own for that.
bool loses_group(JsonView notice, std::string_view type) {
  const auto how = notice["sub_type"].text();
  const bool is_self = notice["user_id"].id() == notice["self_id"].id();
  return type == "group_dismiss" ||
         (type == "group_decrease" && (is_self || how == "kick_me" || how == "disband"));
}

chat::User user_of(JsonView event, bool group) {
  if (const auto mask = event["anonymous"]; mask["id"].exists()) {
    return {"anonymous:" + mask["id"].id(), mask["name"].text(), Role::member};
  }
  const auto sender = event["sender"];
  chat::User user{event["user_id"].id(), group ? sender["card"].text() : ""};
  // The id is a QQ number, and so is no name even where it is given as one.
  if (user.name.empty() || user.name == user.id) user.name = sender["nickname"].text();
  if (user.name == user.id) user.name.clear();
  if (const auto role = sender["role"].text(); !role.empty()) {
    user.role = role == "owner" || role == "admin" ? Role::admin : Role::member;
  }
  return user;
}

}  // namespace

std::optional<Incoming> read_event(JsonView event) {
  const auto self = event["self_id"].id();
  const auto post_type = event["post_type"].text();
  const auto type = event[post_type + "_type"].text();

  Incoming incoming;
  auto& message = incoming.message;
  if (post_type == "message" && (type == "group" || type == "private")) {
    if (event["user_id"].id() == self || event["sub_type"].text() == "notice") return std::nullopt;
    read_content(segments_of(event["message"]), self, incoming);
  } else if (post_type == "notice" && type == "friend_add") {
    message.event = chat::Event::arrived;
  } else if (post_type == "notice" && loses_group(event, type)) {
    message.event = chat::Event::left;
  } else {
    return std::nullopt;
  }

  const bool group = type.starts_with("group");
  const auto chat_id = event[group ? "group_id" : "user_id"].id();
  message.user = user_of(event, group);
  if (message.event == chat::Event::left) message.user = {self};
  if (chat_id.empty() || message.user.id.empty()) return std::nullopt;
  message.chat = kit::chat_of(platform_name, group, chat_id);
  // A message's number has 32 bits and comes round again. A notice has none.
  if (const auto id = post_type == "notice" ? type : event["message_id"].id(); !id.empty()) {
    message.id = fmt::format("{} {} {}", self, id, event["time"].id());
    if (message.id.size() > kit::max_id_bytes) message.id = net::sha1_hex(message.id);
  }
  message.language = "zh";
  message.sent_at = event["time"].time();
  message.reply_token = self;
  return incoming;
}

}  // namespace bot24::platforms::onebot
