#include "bot/platforms/wecom/messenger.hpp"

#include <fmt/format.h>

#include <boost/json.hpp>

#include "bot/platforms/relay/chat_id.hpp"
#include "bot/platforms/wecom/markdown.hpp"

namespace bot24::platforms::wecom {
namespace {

namespace json = boost::json;
using service::Delivery;
using Result = Delivery::Result;

json::object stream_body(const service::Push& push, const std::string& content) {
  json::object body;
  body["msgtype"] = "stream";
  body["stream"] =
      json::object{{"id", "stream_" + push.id}, {"finish", true}, {"content", content}};
  return body;
}

json::object markdown_body(const service::Push& push, const std::string& content) {
  json::object body;
  body["chatid"] = relay::native_id(push.chat);
  body["msgtype"] = "markdown";
  body["markdown"].emplace_object()["content"] = content;
  return body;
}

}  // namespace

bool is_passing(std::int64_t code) {
  constexpr std::int64_t busy = -1;
  constexpr std::int64_t too_many_calls = 45009;
  constexpr std::int64_t too_many_messages = 846607;
  return code == busy || code == too_many_calls || code == too_many_messages;
}

std::string reply_token(const Connection& connection, const std::string& request_id) {
  return connection.id() + request_id;
}

awaitable<Delivery> Messenger::send(service::Push push) {
  const auto connection = current();
  if (!connection) co_return Delivery{Result::retry, "there is no connection to WeCom"};
  const auto content = to_markdown(relay::text_with_suggestions(push.replies));

  Acknowledgement code;
  bool speaks_first = !push.reply_token.starts_with(connection->id());
  if (!speaks_first) {
    auto request_id = push.reply_token.substr(connection->id().size());
    code = co_await connection->respond("aibot_respond_msg", std::move(request_id),
                                        stream_body(push, content));
    // The callback may be too old to answer.
    speaks_first = code && *code != 0 && !is_passing(*code);
  }
  if (speaks_first) {
    code = co_await connection->request("aibot_send_msg", markdown_body(push, content));
  }

  if (!code) co_return Delivery{Result::retry, "WeCom did not acknowledge it"};
  if (*code == 0) co_return Delivery{};
  if (is_passing(*code)) {
    co_return Delivery{Result::retry, fmt::format("WeCom asks to wait (error {})", *code)};
  }
  co_return refusals_.count(push, fmt::format("WeCom refused it (error {})", *code));
}

void Messenger::use(const std::shared_ptr<Connection>& connection) {
  const std::lock_guard lock(mutex_);
  connection_ = connection;
}

std::shared_ptr<Connection> Messenger::current() {
  const std::lock_guard lock(mutex_);
  return connection_.lock();
}

}  // namespace bot24::platforms::wecom
