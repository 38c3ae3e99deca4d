#pragma once

#include <utility>  // Asio 1.81 uses std::exchange without including it.

#include <atomic>
#include <boost/asio/awaitable.hpp>
#include <boost/asio/steady_timer.hpp>

#include "bot/store/store.hpp"

/// The ways in which the service's coroutines wait.
namespace bot24::service {

using boost::asio::awaitable;

/// Calls `start`, and resumes on the caller's executor once the callback that it was given is
/// called, from any thread. Throws what the callback gets.
awaitable<void> until_done(std::function<void(store::Store::Done)> start);

/// Resumes after the commit, or throws.
awaitable<void> transact(store::Store& store, game::Chat chat, store::Store::Work work);

/// Resumes after work that only reads, or throws.
awaitable<void> read(store::Store& store, store::Store::Work work);

awaitable<void> sleep_for(game::Duration duration);

/// Runs a coroutine on its own. An exception that escapes it is logged.
void spawn(const boost::asio::any_io_executor& executor, awaitable<void> task);

/// Lets a loop on a strand sleep until there is work.
class Alarm {
 public:
  explicit Alarm(const boost::asio::any_io_executor& strand) : timer_(strand) {}

  /// From any thread. If the loop is awake, its next wait ends at once.
  void ring();
  awaitable<void> wait(game::Duration at_most);

 private:
  boost::asio::steady_timer timer_;
  std::atomic<bool> rung_ = false;
};

}  // namespace bot24::service
