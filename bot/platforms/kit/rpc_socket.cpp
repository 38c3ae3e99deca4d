#include "bot/platforms/kit/rpc_socket.hpp"

#include <algorithm>
#include <boost/asio/experimental/concurrent_channel.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>

namespace bot24::platforms::kit {

namespace asio = boost::asio;
namespace json = boost::json;
using boost::system::error_code;
using net::awaitable;

struct RpcSocket::PendingCall
    : asio::experimental::concurrent_channel<void(error_code, json::value)> {
  using basic_concurrent_channel::basic_concurrent_channel;

  /// Of the result, the deadline and the socket's end, the first counts.
  static void end(const std::weak_ptr<PendingCall>& call, json::value result) {
    if (const auto pending = call.lock()) pending->try_send(error_code(), std::move(result));
  }
};

awaitable<std::optional<json::value>> RpcSocket::next_event() {
  while (auto text = co_await socket_->receive()) {
    ++frames_;
    // WeCom leaves control characters unescaped, which JSON does not allow.
    std::ranges::replace_if(*text, [](unsigned char byte) { return byte < ' '; }, ' ');
    std::optional<json::value> frame(std::in_place, parse_json(*text));
    const auto id = call_id_(JsonView(*frame));
    if (id.empty()) co_return frame;
    const std::lock_guard lock(mutex_);
    if (const auto call = calls_.extract(id)) PendingCall::end(call.mapped(), std::move(*frame));
  }
  const std::lock_guard lock(mutex_);
  for (const auto& call : calls_) PendingCall::end(call.second, nullptr);
  co_return std::nullopt;
}

awaitable<std::optional<json::value>> RpcSocket::call(std::string id, json::object frame,
                                                      std::chrono::milliseconds timeout) {
  const auto executor = co_await asio::this_coro::executor;
  const auto pending = std::make_shared<PendingCall>(executor, 1);
  {
    const std::lock_guard lock(mutex_);
    std::erase_if(calls_, [](const auto& call) { return call.second.expired(); });
    calls_[id] = pending;
  }
  const std::uint64_t frames_before = frames_;
  if (!socket_->send(json::serialize(frame))) co_return std::nullopt;
  asio::steady_timer deadline(executor, timeout);
  deadline.async_wait([call = std::weak_ptr(pending)](error_code) { PendingCall::end(call, {}); });
  auto result = co_await pending->async_receive(asio::use_awaitable);
  if (frames_ == frames_before && silence_ == Silence::dead_link) close();
  co_return std::optional<json::value>(std::in_place, std::move(result));
}

std::string RpcSocket::close_reason() const {
  const auto code = socket_->peer_close_code();
  return code ? "close code " + std::to_string(*code) : "no close code";
}

}  // namespace bot24::platforms::kit
