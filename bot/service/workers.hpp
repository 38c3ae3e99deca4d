#pragma once

#include "bot/async/waiting.hpp"
#include "bot/game/basics.hpp"

#include <atomic>
#include <boost/asio/thread_pool.hpp>

namespace bot24::service {

/// Whether solving it could hold up an I/O thread.
inline bool is_long_search(const game::Puzzle& puzzle) { return puzzle.numbers.size() > 4; }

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
