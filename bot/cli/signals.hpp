#pragma once

#include <condition_variable>
#include <csignal>
#include <future>
#include <mutex>
#include <thread>

#include "bot/async/log.hpp"
#include "bot/cli/commands.hpp"

namespace bot24::cli {

/// Receives SIGTERM, SIGINT and SIGHUP. Make it before any other thread. If it still exists shortly
/// before five seconds after a signal to stop, it ends the process, whatever that is waiting for.
class Signals {
 public:
  enum class Action { stop, reload };

  Signals() {
    const auto signals = handled_signals();
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    thread_ = std::thread([this] { receive(); });
  }

  Signals(const Signals&) = delete;
  Signals& operator=(const Signals&) = delete;
  ~Signals() {
    {
      const std::scoped_lock lock(mutex_);
      finished_ = true;
      if (!stop_) pthread_kill(thread_.native_handle(), SIGINT);
    }
    changed_.notify_all();
    thread_.join();
  }

  Action wait() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return stop_ || reload_; });
    reload_ = false;
    return stop_ ? Action::stop : Action::reload;
  }

 private:
  static constexpr auto time_to_stop = std::chrono::milliseconds(4400);
  static constexpr auto time_for_last_words = std::chrono::milliseconds(100);

  static sigset_t handled_signals() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGTERM, SIGINT, SIGHUP}) sigaddset(&signals, signal);
    return signals;
  }

  /// Safe at any moment, since nothing is acknowledged before it is on disk.
  [[noreturn]] static void exit_at_once() {
    // On a thread of its own: a log that nobody reads may be the very thing that is stuck.
    const auto logged = std::async(std::launch::async, [] {
      log::warn("stopped without waiting for the rest; all that was acknowledged is saved");
    });
    logged.wait_for(time_for_last_words);
    std::_Exit(exit_ok);
  }

  void receive() {
    const auto signals = handled_signals();
    for (int signal = SIGHUP; signal == SIGHUP;) {
      sigwait(&signals, &signal);
      const std::scoped_lock lock(mutex_);
      (signal == SIGHUP ? reload_ : stop_) = true;
      changed_.notify_all();
    }
    std::unique_lock lock(mutex_);
    if (!changed_.wait_for(lock, time_to_stop, [this] { return finished_; })) exit_at_once();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  bool reload_ = false;
  bool stop_ = false;
  bool finished_ = false;
  std::thread thread_;
};

}  // namespace bot24::cli
