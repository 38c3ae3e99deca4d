#include "bot/async/waiting.hpp"

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/deferred.hpp>
#include <boost/asio/dispatch.hpp>
#include <boost/asio/experimental/concurrent_channel.hpp>
#include <boost/asio/experimental/parallel_group.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>

#include "bot/async/log.hpp"

namespace bot24::async {

namespace asio = boost::asio;

awaitable<void> until_done(std::function<void(Done)> start, Resume when) {
  auto initiate = [start = std::move(start), when](auto resume) mutable {
    // A std::function must be copyable, and the handler is not.
    auto shared = std::make_shared<decltype(resume)>(std::move(resume));
    // Moved out of the coroutine's frame, which another thread may free before this returns.
    std::exchange(start, {})([shared, when](std::exception_ptr error) {
      const auto executor = asio::get_associated_executor(*shared);
      auto go_on = [handler = std::move(*shared), error]() mutable { handler(error); };
      if (when == Resume::inside_callback) return asio::dispatch(executor, std::move(go_on));
      asio::post(executor, std::move(go_on));
    });
  };
  return asio::async_initiate<const asio::use_awaitable_t<>&, void(std::exception_ptr)>(
      std::move(initiate), asio::use_awaitable);
}

awaitable<void> sleep_for(std::chrono::milliseconds duration) {
  const auto executor = co_await asio::this_coro::executor;
  asio::steady_timer timer(executor, duration);
  co_await timer.async_wait(asio::use_awaitable);
}

void spawn(const asio::any_io_executor& executor, awaitable<void> task) {
  spawn(executor, std::move(task), [](const std::exception_ptr& error) {
    try {
      if (error) std::rethrow_exception(error);
    } catch (const std::exception& cause) {
      log::error("a background task ended: {}", cause.what());
    }
  });
}

void spawn(const asio::any_io_executor& executor, awaitable<void> task, Done done) {
  asio::co_spawn(executor, std::move(task), std::move(done));
}

awaitable<void> run_on(const asio::any_io_executor& executor, awaitable<void> task) {
  return asio::co_spawn(executor, std::move(task), asio::use_awaitable);
}

awaitable<void> all_of(std::vector<awaitable<void>> tasks) {
  const auto executor = co_await asio::this_coro::executor;
  const auto defer = [&executor](awaitable<void>& task) {
    return asio::co_spawn(executor, std::move(task), asio::deferred);
  };
  std::vector<decltype(defer(tasks.front()))> deferred;
  deferred.reserve(tasks.size());
  for (auto& task : tasks) deferred.push_back(defer(task));
  auto all = asio::experimental::make_parallel_group(std::move(deferred))
                 .async_wait(asio::experimental::wait_for_one_error(), asio::use_awaitable);
  const auto [order, errors] = co_await std::move(all);
  for (const std::size_t index : order) {
    if (errors[index]) std::rethrow_exception(errors[index]);
  }
}

awaitable<void> both(awaitable<void> first, awaitable<void> second) {
  std::vector<awaitable<void>> tasks;
  tasks.push_back(std::move(first));
  tasks.push_back(std::move(second));
  return all_of(std::move(tasks));
}

struct Wakeup::Channel : asio::experimental::concurrent_channel<void(boost::system::error_code)> {
  using basic_concurrent_channel::basic_concurrent_channel;
};

Wakeup::Wakeup(const asio::any_io_executor& executor)
    : channel_(std::make_shared<Channel>(executor, 1)) {}

void Wakeup::send() { channel_->try_send(boost::system::error_code()); }

awaitable<bool> Wakeup::wait(std::chrono::milliseconds at_most) {
  const auto executor = co_await asio::this_coro::executor;
  asio::steady_timer timer(executor, at_most);
  auto either = asio::experimental::make_parallel_group(channel_->async_receive(asio::deferred),
                                                        timer.async_wait(asio::deferred))
                    .async_wait(asio::experimental::wait_for_one(), asio::use_awaitable);
  const auto ends = co_await std::move(either);
  co_return !std::get<1>(ends);
}

}  // namespace bot24::async
