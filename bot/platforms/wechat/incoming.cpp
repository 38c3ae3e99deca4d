#include "bot/platforms/wechat/incoming.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bot/async/number.hpp"
#include "bot/net/crypto.hpp"
#include "bot/platforms/wechat/content.hpp"
#include "bot/platforms/wechat/refusal.hpp"

namespace bot24::platforms::wechat {
namespace {

// An OpenID has 28.
constexpr std::size_t max_id_bytes = 128;

bool is_id(std::string_view text) {
  return !text.empty() && text.size() <= max_id_bytes &&
         std::ranges::all_of(text, [](char c) { return c > ' ' && c <= '~'; });
}

/// False for an event that asks for nothing.
bool read_event(const Fields& fields, chat::Message& message) {
  const auto event = fields["Event"];
  if (event == "subscribe") {
    message.event = chat::Event::arrived;
  } else if (event == "unsubscribe") {
    message.event = chat::Event::left;
  } else if (event == "CLICK") {
    message.text = fields["EventKey"];
  } else {
    return false;
  }
  // An event has no id, and two different ones may share a second.
  if (const auto time = fields["CreateTime"]; !time.empty()) {
    message.id = net::sha1_hex(fmt::format("{} {} {}", time, event, message.text));
  }
  return true;
}

void read_speech(const Fields& fields, chat::Message& message) {
  message.id = fields["MsgId"];
  if (!message.id.empty() && !is_id(message.id)) throw Refusal::malformed("MsgId is not an id");
  const auto type = fields["MsgType"];
  if (type == "text") {
    message.text = fields["Content"];
  } else if (type == "voice" && !fields["Recognition"].empty()) {
    message.text = fields["Recognition"];
  } else {
    message.event = chat::Event::unreadable;
  }
}

}  // namespace

std::optional<chat::Message> to_message(const Fields& fields) {
  const auto reader = fields["FromUserName"];
  if (!is_id(reader)) throw Refusal::malformed("FromUserName is missing, or is not an id");
  if (!is_id(fields["ToUserName"]))
    throw Refusal::malformed("ToUserName is missing, or is not an id");
  const auto type = fields["MsgType"];
  if (type.empty()) throw Refusal::malformed("MsgType is missing");

  chat::Message message{.chat = {.platform = platform_name, .id = std::string(reader)},
                        .user = {.id = std::string(reader)},
                        .language = "zh",
                        .max_reply_bytes = max_text_bytes};
  if (const auto seconds = parse_number<std::int64_t>(fields["CreateTime"])) {
    message.sent_at = std::chrono::sys_seconds{std::chrono::seconds{*seconds}};
  }
  if (type != "event") {
    read_speech(fields, message);
  } else if (!read_event(fields, message)) {
    return std::nullopt;
  }
  return message;
}

}  // namespace bot24::platforms::wechat
