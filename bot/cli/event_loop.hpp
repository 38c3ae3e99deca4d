#pragma once

#include <utility>  // Asio 1.81 uses std::exchange without including it.

#include <boost/asio/awaitable.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <thread>
#include <vector>

namespace bot24::cli {

/// An io_context and the threads that run it.
class EventLoop {
 public:
  ~EventLoop() { stop(); }

  boost::asio::any_io_executor executor() { return context_.get_executor(); }

  void start(int threads);
  /// Blocks until the task ends, and throws what it throws.
  void wait_for(boost::asio::awaitable<void> task);
  /// Call it before destroying anything that the tasks use.
  void stop();

 private:
  boost::asio::io_context context_;
  boost::asio::executor_work_guard<boost::asio::io_context::executor_type> work_{
      context_.get_executor()};
  std::vector<std::jthread> threads_;
};

}  // namespace bot24::cli
