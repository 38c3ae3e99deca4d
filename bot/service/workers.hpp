#pragma once

#include "bot/async/waiting.hpp"

#include <atomic>
#include <boost/asio/thread_pool.hpp>

namespace bot24::service {

/// Threads for long computations, so that no I/O thread waits for one.
class Workers {
 public:
  Workers();

  /// Throws async::Overloaded at once if too many jobs wait, and otherwise what the job throws.
  awaitable<void> run(std::function<void()> job);
  /// For a job that is never refused, and reports its own end.
  void post(std::function<void()> job);
  /// Waits for the jobs that are running, and drops the rest.
  void stop();

 private:
  std::atomic<int> jobs_ = 0;
  boost::asio::thread_pool pool_;
};

}  // namespace bot24::service
