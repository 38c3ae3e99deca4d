#include "bot/platforms/api/callback.hpp"

#include <fmt/format.h>

#include <charconv>

#include "bot/net/crypto.hpp"
#include "bot/platforms/api/reply_json.hpp"

namespace bot24::platforms::api {
namespace {

using service::Delivery;

boost::json::object body_of(const service::Push& push, const std::string& site) {
  boost::json::object body;
  body["id"] = push.id;
  body["chat"] = {{"id", push.chat.id}, {"type", push.chat.group ? "group" : "direct"}};
  body["replies"] = to_json(push.replies, site);
  return body;
}

/// Zero unless the header is a number of seconds.
game::Duration retry_after(const net::Response& response) {
  const auto header = response.headers.get("Retry-After");
  unsigned seconds = 0;
  std::from_chars(header.data(), header.data() + header.size(), seconds);
  return std::chrono::seconds(seconds);
}

}  // namespace

service::awaitable<Delivery> Callback::send(service::Push push) {
  auto call = net::json_post(url_, body_of(push, site_));
  call.headers.add("X-Bot24-Signature", "sha256=" + net::hmac_sha256_hex(token_, call.body));
  Delivery delivery;
  try {
    const auto response = co_await client_.fetch(std::move(call));
    if (response.ok()) co_return delivery;
    delivery.cause = fmt::format("api.callback_url gave status {}", response.status);
    delivery.retry_after = retry_after(response);
  } catch (const net::CallError& error) {
    delivery.cause = fmt::format("api.callback_url failed: {}", error.what());
  }
  delivery.result = Delivery::Result::retry;
  co_return delivery;
}

}  // namespace bot24::platforms::api
