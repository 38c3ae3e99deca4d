#include "bot/cli/event_loop.hpp"

#include <spdlog/spdlog.h>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/use_future.hpp>

namespace bot24::cli {

void EventLoop::start(int threads) {
  for (int count = 0; count < threads; ++count) {
    threads_.emplace_back([this] {
      while (!context_.stopped()) {
        try {
          context_.run();
        } catch (const std::exception& error) {
          spdlog::error("a handler failed: {}", error.what());
        }
      }
    });
  }
}

void EventLoop::wait_for(boost::asio::awaitable<void> task) {
  boost::asio::co_spawn(executor(), std::move(task), boost::asio::use_future).get();
}

void EventLoop::stop() {
  context_.stop();
  threads_.clear();
}

}  // namespace bot24::cli
