#include "bot/platforms/onebot/messenger.hpp"

#include <algorithm>

#include "bot/net/crypto.hpp"
#include "bot/platforms/relay/chat_id.hpp"
#include "bot/platforms/relay/json_view.hpp"

namespace bot24::platforms::onebot {
namespace {

namespace json = boost::json;
using service::Delivery;
using Status = Answer::Status;

constexpr std::size_t sent_ids_kept = 512;

json::object segment(std::string_view type, std::string_view key, std::string_view value) {
  json::object segment;
  segment["type"] = type;
  segment["data"].emplace_object()[key] = value;
  return segment;
}

}  // namespace

json::array text_segments(const chat::Replies& replies) {
  json::array segments;
  segments.push_back(segment("text", "text", relay::text_with_suggestions(replies)));
  return segments;
}

awaitable<Delivery> Messenger::send(service::Push push) {
  // Such a chat cannot unsubscribe by itself, since it is no longer heard.
  if (!serves_(push.chat)) {
    co_return Delivery{Delivery::Result::gone,
                       "onebot.groups or onebot.direct leaves its chat out"};
  }
  std::optional<std::string> png;
  if (pictures_ && actions_.can_call()) png = co_await relay::picture_of(bot_, push.replies);
  Answer answer;
  if (png) {
    auto segments = text_segments(push.replies);
    segments.insert(segments.begin(),
                    segment("image", "file", "base64://" + net::base64_encode(*png)));
    answer = co_await post(push, std::move(segments));
    if (answer.status != Status::ok) {
      faults_.note("onebot: a picture failed, so its text goes alone: " + answer.fault);
    }
  }
  if (answer.status != Status::ok) answer = co_await post(push, text_segments(push.replies));

  // No retcode tells a muted bot from a busy one.
  if (answer.status == Status::failed) co_return refusals_.count(push, answer.fault);
  if (answer.status == Status::no_answer) co_return Delivery{Delivery::Result::retry, answer.fault};
  note_sent(relay::JsonView(answer.body)["data"]["message_id"].id());
  co_return Delivery{};
}

bool Messenger::sent_lately(const std::string& message_id) {
  const std::lock_guard lock(mutex_);
  return std::ranges::find(sent_, message_id) != sent_.end();
}

awaitable<Answer> Messenger::post(const service::Push& push, json::array segments) {
  const auto id = relay::native_id(push.chat);
  const auto number = relay::parse_json(id);
  json::object parameters;
  parameters[push.chat.group ? "group_id" : "user_id"] =
      number.is_int64() ? number : json::value(id);
  parameters["message"] = std::move(segments);
  return actions_.call(push.reply_token, push.chat.group ? "send_group_msg" : "send_private_msg",
                       std::move(parameters));
}

void Messenger::note_sent(std::string message_id) {
  const std::lock_guard lock(mutex_);
  sent_.push_back(std::move(message_id));
  if (sent_.size() > sent_ids_kept) sent_.pop_front();
}

}  // namespace bot24::platforms::onebot
