#include "bot/cli/signals.hpp"

#include <spdlog/spdlog.h>

#include <csignal>
#include <cstdlib>
#include <future>

#include "bot/cli/commands.hpp"

namespace bot24::cli {
namespace {

constexpr auto time_to_stop = std::chrono::milliseconds(4400);
constexpr auto time_for_last_words = std::chrono::milliseconds(100);

sigset_t handled_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGTERM, SIGINT, SIGHUP}) sigaddset(&signals, signal);
  return signals;
}

/// Safe at any moment, since nothing is acknowledged before it is on disk.
[[noreturn]] void exit_at_once() {
  // On a thread of its own: a log that nobody reads may be the very thing that is stuck.
  const auto logged = std::async(std::launch::async, [] {
    spdlog::warn("stopped without waiting for the rest; all that was acknowledged is saved");
  });
  logged.wait_for(time_for_last_words);
  std::_Exit(exit_ok);
}

}  // namespace

Signals::Signals() {
  const auto signals = handled_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  thread_ = std::thread([this] { receive(); });
}

Signals::~Signals() {
  {
    const std::scoped_lock lock(mutex_);
    finished_ = true;
    if (!stop_) pthread_kill(thread_.native_handle(), SIGINT);
  }
  changed_.notify_all();
  thread_.join();
}

Signals::Wish Signals::wait() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return stop_ || reload_; });
  reload_ = false;
  return stop_ ? Wish::stop : Wish::reload;
}

void Signals::receive() {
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

}  // namespace bot24::cli
