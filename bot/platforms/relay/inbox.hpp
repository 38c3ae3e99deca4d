#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <string>

#include "bot/platforms/platform.hpp"

namespace bot24::platforms::relay {

/// Runs each chat's work in the order of its arrival, and different chats' side by side. Called
/// from any thread.
class Inbox {
 public:
  explicit Inbox(boost::asio::any_io_executor executor) : executor_(std::move(executor)) {}

  /// Resumes once the work is queued. While the inbox is full it waits, and so stops its caller
  /// from reading more.
  awaitable<void> post(std::string chat, awaitable<void> work);
  /// Resumes once the work is done, and throws what it throws. While the inbox is full it throws
  /// net::Overloaded, so that the platform sends the message again.
  awaitable<void> run(std::string chat, awaitable<void> work);
  /// Blocks until nothing is left, or for a short while. Not for an I/O thread.
  void finish();

 private:
  using Done = std::function<void(std::exception_ptr)>;
  struct Job {
    awaitable<void> work;
    Done done;
  };

  bool is_full();
  void add(std::string chat, Job job);
  awaitable<void> work_off(std::string chat);
  Job take_first(const std::string& chat);
  /// False if that was the chat's last.
  bool remove_first(const std::string& chat);

  const boost::asio::any_io_executor executor_;
  std::mutex mutex_;
  std::condition_variable emptied_;
  std::map<std::string, std::list<Job>> queues_;
  std::size_t size_ = 0;
};

}  // namespace bot24::platforms::relay
