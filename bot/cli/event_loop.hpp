#pragma once

#include <utility>  // Asio 1.81 uses std::exchange without including it.

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <thread>
#include <vector>

#include "bot/async/blocking.hpp"
#include "bot/async/log.hpp"
#include "bot/async/waiting.hpp"

namespace bot24::cli {

/// An io_context and the threads that run it.
class EventLoop {
 public:
  ~EventLoop() { stop(); }

  boost::asio::any_io_executor executor() { return context_.get_executor(); }

  void start(int threads) {
    for (int count = 0; count < threads; ++count) {
      threads_.emplace_back([this] {
        while (!context_.stopped()) {
          try {
            context_.run();
          } catch (const std::exception& error) {
            log::error("a handler failed: {}", error.what());
          }
        }
      });
    }
  }

  /// Blocks until the task ends, and gives or throws what it does.
  template <class Result>
  Result wait_for(awaitable<Result> task) {
    Result result{};
    wait_for(async::store_in(result, std::move(task)));
    return result;
  }

  void wait_for(awaitable<void> task) {
    async::block_until_done(
        [&](async::Done done) { async::spawn(executor(), std::move(task), std::move(done)); });
  }

  /// Call it before destroying anything that the tasks use.
  void stop() {
    context_.stop();
    threads_.clear();
  }

 private:
  boost::asio::io_context context_;
  boost::asio::executor_work_guard<boost::asio::io_context::executor_type> work_{
      context_.get_executor()};
  std::vector<std::jthread> threads_;
};

}  // namespace bot24::cli
