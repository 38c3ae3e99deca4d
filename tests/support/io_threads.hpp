#pragma once

#include <utility>  // Asio 1.81 uses std::exchange without including it.

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/use_future.hpp>
#include <future>
#include <thread>
#include <vector>

#include "tests/support/wire.hpp"

namespace bot24::test {

/// The future's value, or an exception after `patience`.
template <class T>
T wait_for(std::future<T> future) {
  if (future.wait_for(patience) != std::future_status::ready) {
    throw std::runtime_error("the work did not end in time");
  }
  return future.get();
}

/// An io_context that runs in the background, so that a test can wait for coroutines.
class IoThreads {
 public:
  explicit IoThreads(int count = 1) {
    for (int i = 0; i < count; ++i) threads_.emplace_back([this] { context_.run(); });
  }
  ~IoThreads() { context_.stop(); }

  boost::asio::any_io_executor executor() { return context_.get_executor(); }

  template <class T>
  std::future<T> start(boost::asio::awaitable<T> work) {
    return boost::asio::co_spawn(executor(), std::move(work), boost::asio::use_future);
  }

  template <class T>
  T wait(boost::asio::awaitable<T> work) {
    return wait_for(start(std::move(work)));
  }

 private:
  boost::asio::io_context context_;
  boost::asio::executor_work_guard<boost::asio::io_context::executor_type> work_{
      context_.get_executor()};
  std::vector<std::jthread> threads_;
};

}  // namespace bot24::test
