#pragma once

#include <utility>  // Asio 1.81 uses std::exchange without including it.

#include <boost/asio/any_io_executor.hpp>
#include <boost/asio/awaitable.hpp>
#include <chrono>
#include <exception>
#include <functional>
#include <memory>
#include <stdexcept>
#include <vector>

namespace bot24 {
using boost::asio::awaitable;
}  // namespace bot24

/// The ways in which coroutines wait.
namespace bot24::async {

/// The work cannot be taken now, and the caller should try again. Over HTTP it becomes a 503.
struct Overloaded : std::runtime_error {
  using std::runtime_error::runtime_error;
};

using Done = std::function<void(std::exception_ptr)>;

/// `inside_callback` saves a trip through the executor's queue, where the callback is on its
/// thread. It is only for a callback that `start` itself never calls.
enum class Resume { after_callback, inside_callback };

/// Calls `start`, and resumes on the caller's executor once the callback that it was given is
/// called, from any thread. Throws what the callback gets.
awaitable<void> until_done(std::function<void(Done)> start, Resume when = Resume::after_callback);

awaitable<void> sleep_for(std::chrono::milliseconds duration);

// Use these in place of Asio's `co_spawn` and `&&`, which take seconds to compile for each type.

/// Runs a coroutine on its own. An exception that escapes it is logged.
void spawn(const boost::asio::any_io_executor& executor, awaitable<void> task);
/// As above, but `done` gets the exception, or null.
void spawn(const boost::asio::any_io_executor& executor, awaitable<void> task, Done done);

/// `result` must outlive the task.
template <class Result>
awaitable<void> store_in(Result& result, awaitable<Result> task) {
  result = co_await std::move(task);
}

/// Runs `task` on that executor, and resumes on the caller's.
awaitable<void> run_on(const boost::asio::any_io_executor& executor, awaitable<void> task);

template <class Result>
awaitable<Result> run_on(boost::asio::any_io_executor executor, awaitable<Result> task) {
  Result result{};
  auto done = run_on(executor, store_in(result, std::move(task)));
  co_await std::move(done);
  co_return result;
}

/// Runs one or more tasks side by side. If one throws, it cancels the rest, waits for them and
/// throws that. The caller must be on a strand or the only thread, since a group that ends while
/// it is still starting frees what the start reads.
awaitable<void> all_of(std::vector<awaitable<void>> tasks);
awaitable<void> both(awaitable<void> first, awaitable<void> second);

/// A channel with room for one signal, on which a loop sleeps until there is work.
class Wakeup {
 public:
  explicit Wakeup(const boost::asio::any_io_executor& executor);

  /// From any thread. If nobody waits, the next wait ends at once.
  void send();
  /// False if the time ran out first. The caller must be on a strand.
  awaitable<bool> wait(std::chrono::milliseconds at_most);

 private:
  struct Channel;
  std::shared_ptr<Channel> channel_;
};

}  // namespace bot24::async
