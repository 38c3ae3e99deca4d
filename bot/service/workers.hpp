#pragma once

#include "bot/service/waiting.hpp"

#include <boost/asio/thread_pool.hpp>

namespace bot24::service {

/// Threads for long computations, so that no I/O thread waits for one.
class Workers {
 public:
  Workers();

  /// Throws Busy at once if too many jobs wait, and otherwise what the job throws.
  awaitable<void> run(std::function<void()> job);

 private:
  std::atomic<int> jobs_ = 0;
  boost::asio::thread_pool pool_;
};

}  // namespace bot24::service
