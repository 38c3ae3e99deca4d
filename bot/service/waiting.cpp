#include "bot/service/waiting.hpp"

#include <spdlog/spdlog.h>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/use_awaitable.hpp>

namespace bot24::service {

namespace asio = boost::asio;

awaitable<void> until_done(std::function<void(store::Store::Done)> start) {
  auto initiate = [start = std::move(start)](auto resume) mutable {
    // A std::function must be copyable, and the handler is not.
    auto shared = std::make_shared<decltype(resume)>(std::move(resume));
    // Moved out of the coroutine's frame, which another thread may free before this returns.
    std::exchange(start, {})([shared](std::exception_ptr error) {
      const auto executor = asio::get_associated_executor(*shared);
      asio::post(executor, [handler = std::move(*shared), error]() mutable { handler(error); });
    });
  };
  return asio::async_initiate<const asio::use_awaitable_t<>&, void(std::exception_ptr)>(
      std::move(initiate), asio::use_awaitable);
}

awaitable<void> transact(store::Store& store, game::Chat chat, store::Store::Work work) {
  return until_done(
      [&store, chat = std::move(chat), work = std::move(work)](store::Store::Done done) mutable {
        store.transact(chat, std::move(work), std::move(done));
      });
}

awaitable<void> read(store::Store& store, store::Store::Work work) {
  return until_done([&store, work = std::move(work)](store::Store::Done done) mutable {
    store.read(std::move(work), std::move(done));
  });
}

awaitable<void> sleep_for(game::Duration duration) {
  const auto executor = co_await asio::this_coro::executor;
  asio::steady_timer timer(executor, duration);
  co_await timer.async_wait(asio::use_awaitable);
}

void spawn(const asio::any_io_executor& executor, awaitable<void> task) {
  asio::co_spawn(executor, std::move(task), [](const std::exception_ptr& error) {
    try {
      if (error) std::rethrow_exception(error);
    } catch (const std::exception& cause) {
      spdlog::error("a background task ended: {}", cause.what());
    }
  });
}

void Alarm::ring() {
  if (!rung_.exchange(true)) asio::post(timer_.get_executor(), [this] { timer_.cancel(); });
}

awaitable<void> Alarm::wait(game::Duration at_most) {
  if (!rung_) {
    boost::system::error_code cancelled;
    timer_.expires_after(at_most);
    co_await timer_.async_wait(asio::redirect_error(asio::use_awaitable, cancelled));
  }
  rung_ = false;
}

}  // namespace bot24::service
