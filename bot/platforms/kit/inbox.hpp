#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <string>

#include "bot/async/waiting.hpp"

namespace bot24::platforms::kit {

/// Runs each chat's work in the order of its arrival, and different chats' side by side. Called
/// from any thread.
class Inbox {
 public:
  static constexpr std::size_t max_jobs = 1024;
  using Log = std::function<void(const std::string& fault)>;

  Inbox(boost::asio::any_io_executor executor, Log log);

  /// Resumes once the work is queued, which a full inbox puts off. What the work throws is logged,
  /// and `done` is called either way.
  awaitable<void> post(std::string chat, awaitable<void> work, std::function<void()> done = {});
  /// Resumes once the work is done, and throws what it throws. While the inbox is full it throws
  /// async::Overloaded, so that the platform sends the message again.
  awaitable<void> run(std::string chat, awaitable<void> work);
  /// Blocks until nothing is left, or for a short while. Not for an I/O thread.
  void finish();

 private:
  struct Channel;
  /// A place in a chat's queue. Each job waits for the one ahead of it to signal its end.
  struct Turn {
    std::string chat;
    std::shared_ptr<Channel> ahead;
    std::shared_ptr<Channel> own;
  };

  Turn queue_up(std::string chat);
  awaitable<void> run_in(Turn turn, awaitable<void> work);
  awaitable<void> run_posted(Turn turn, awaitable<void> work, std::function<void()> done);

  const boost::asio::any_io_executor executor_;
  const Log log_;
  /// Holds a signal for each job, so that sending one waits while the inbox is full.
  const std::shared_ptr<Channel> jobs_;

  std::mutex mutex_;
  std::condition_variable emptied_;
  std::map<std::string, std::shared_ptr<Channel>> last_in_chat_;
};

}  // namespace bot24::platforms::kit
