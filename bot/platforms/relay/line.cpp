#include "bot/platforms/relay/line.hpp"

#include <algorithm>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/use_awaitable.hpp>

#include "bot/platforms/relay/json_view.hpp"

namespace bot24::platforms::relay {

namespace asio = boost::asio;
namespace json = boost::json;
using net::awaitable;

/// Used on its timer's strand.
struct Line::Waiter {
  Waiter(const asio::any_io_executor& executor, std::chrono::milliseconds timeout)
      : deadline(asio::make_strand(executor), timeout) {}

  static awaitable<void> wait(std::shared_ptr<Waiter> self) {
    if (!self->ended) {
      boost::system::error_code cancelled;
      co_await self->deadline.async_wait(asio::redirect_error(asio::use_awaitable, cancelled));
    }
    self->ended = true;
  }

  static void end(const std::weak_ptr<Waiter>& waiter, json::value frame) {
    const auto self = waiter.lock();
    if (!self) return;
    asio::post(self->deadline.get_executor(), [self, frame = std::move(frame)]() mutable {
      if (std::exchange(self->ended, true)) return;
      self->answer = std::move(frame);
      self->deadline.cancel();
    });
  }

  asio::steady_timer deadline;
  bool ended = false;
  json::value answer;
};

awaitable<std::optional<json::value>> Line::receive() {
  auto text = co_await socket_->receive();
  std::optional<json::value> frame;
  if (text) {
    // WeCom leaves control characters unescaped, which JSON does not allow.
    std::ranges::replace_if(*text, [](unsigned char byte) { return byte < ' '; }, ' ');
    frame.emplace(parse_json(*text));
  } else {
    close();
  }
  co_return frame;
}

awaitable<json::value> Line::call(std::string id, json::object frame,
                                  std::chrono::milliseconds timeout) {
  const auto executor = co_await asio::this_coro::executor;
  const auto waiter = std::make_shared<Waiter>(executor, timeout);
  if (enlist(id, waiter) && socket_->send(json::serialize(frame))) {
    co_await asio::co_spawn(waiter->deadline.get_executor(), Waiter::wait(waiter),
                            asio::use_awaitable);
    co_return std::move(waiter->answer);
  }
  co_return json::value();
}

void Line::answer(const std::string& id, json::value frame) {
  const std::lock_guard lock(mutex_);
  if (const auto entry = waiters_.extract(id)) Waiter::end(entry.mapped(), std::move(frame));
}

void Line::close() {
  socket_->close();
  const std::lock_guard lock(mutex_);
  closed_ = true;
  for (const auto& entry : std::exchange(waiters_, {})) Waiter::end(entry.second, nullptr);
}

bool Line::enlist(const std::string& id, const std::shared_ptr<Waiter>& waiter) {
  const std::lock_guard lock(mutex_);
  std::erase_if(waiters_, [](const auto& entry) { return entry.second.expired(); });
  waiters_[id] = waiter;
  return !closed_;
}

}  // namespace bot24::platforms::relay
