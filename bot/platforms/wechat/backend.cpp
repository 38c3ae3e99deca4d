#include "bot/platforms/wechat/backend.hpp"

#include <boost/url/url.hpp>

#include "bot/net/crypto.hpp"

namespace bot24::platforms::wechat {
namespace {

/// WeChat tries again only after five seconds without an answer, and some backends let two tries
/// pass to gain time. So a backend that has the message is waited for until WeChat has hung up.
constexpr std::chrono::seconds time_to_answer{7};
/// An unreachable backend is given up while WeChat still accepts `success`.
constexpr std::chrono::seconds time_to_connect{3};
constexpr std::size_t max_answer_bytes = std::size_t{1024} * 1024;
constexpr auto forwarded_header = "X-Bot24-Forwarded";

}  // namespace

awaitable<kit::ApiResponse> Backend::forward(const net::Request& request) {
  if (!request.headers.get(forwarded_header).empty()) {
    co_return kit::ApiResponse{.fault = "wechat.forward_url leads back to this bot"};
  }
  const auto type = request.headers.get("Content-Type");
  net::Call posting{.method = "POST",
                    .body = request.body,
                    .timeout = time_to_answer,
                    .max_response_bytes = max_answer_bytes,
                    .time_to_send = time_to_connect};
  posting.headers.add("Content-Type", type.empty() ? "text/xml" : type);
  posting.headers.add(forwarded_header, "1");
  auto response = co_await call(std::move(posting), request.encoded_query);

  // The other headers are about the connection to the backend.
  net::Headers kept;
  for (const auto* name : {"Content-Type", "Content-Encoding"}) {
    if (const auto value = response.headers.get(name); !value.empty()) kept.add(name, value);
  }
  response.headers = std::move(kept);
  co_return response;
}

awaitable<Finding> Backend::check(const Keys& keys, game::Instant now) {
  const auto echo = net::random_hex(8);
  const auto query = signed_query(keys, now) + "&echostr=" + echo;
  const auto response = co_await call(net::Call(), query);
  if (response.ok() && response.body == echo) {
    co_return Finding{true, "wechat.forward_url answers the handshake, so it has the same Token"};
  }
  const auto fault =
      response.ok() ? "wechat.forward_url did not echo the handshake" : response.fault;
  co_return Finding{false, response.status == 0 ? fault : fault + "; it needs the same Token"};
}

awaitable<kit::ApiResponse> Backend::call(net::Call call, std::string_view query) {
  call.url = fmt::format("{}{}{}", url_, boost::urls::url(url_).has_query() ? "&" : "?", query);
  return kit::call_api(client_, "wechat.forward_url", std::move(call), false);
}

}  // namespace bot24::platforms::wechat
