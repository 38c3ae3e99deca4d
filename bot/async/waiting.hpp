#pragma once

#include <utility>  // Asio 1.81 uses std::exchange without including it.

#include <boost/asio/any_io_executor.hpp>
#include <boost/asio/awaitable.hpp>
#include <chrono>
#include <exception>
#include <functional>
#include <memory>
#include <stdexcept>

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

/// Runs a coroutine on its own. An exception that escapes it is logged.
void spawn(const boost::asio::any_io_executor& executor, awaitable<void> task);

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
