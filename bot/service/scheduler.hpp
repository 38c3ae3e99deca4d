#pragma once

#include "bot/service/courier.hpp"

namespace bot24::service {

/// Visits one platform's chats when their timers are due. Timers are rows, so a restart loses
/// none, and firing one twice is harmless.
class Scheduler {
 public:
  /// `courier` is null for a platform that cannot push.
  Scheduler(const boost::asio::any_io_executor& executor, store::Store& store, Context& context,
            std::string platform, Courier* courier);

  void start();
  void stop();

  /// Fires all that is due, and says when the next timer is. Throws if the store fails.
  awaitable<std::optional<game::Instant>> fire_due();

 private:
  awaitable<void> run();
  /// Throws if no visit succeeded.
  awaitable<void> visit(const std::vector<game::Chat>& chats);

  boost::asio::any_io_executor strand_;
  store::Store& store_;
  Context& context_;
  std::string platform_;
  /// Only to spare the other replicas the same work.
  std::string lease_;
  Courier* courier_;
  Alarm alarm_;
  std::atomic<bool> stopping_ = false;
};

}  // namespace bot24::service
