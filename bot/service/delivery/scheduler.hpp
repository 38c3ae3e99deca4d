#pragma once

#include "bot/service/context.hpp"

namespace bot24::service {

/// Visits one platform's chats when their timers are due. Timers are rows, so a restart loses
/// none, and firing one twice is harmless.
class Scheduler {
 public:
  Scheduler(Context& context, std::string platform);

  void start();

  /// Fires all that is due, and says when the next timer is. Throws if the store fails. From any
  /// executor.
  awaitable<std::optional<game::Instant>> fire_due();

 private:
  awaitable<void> run();
  awaitable<void> tick(const game::Chat& chat, std::exception_ptr& failure);
  /// Throws if no tick succeeded.
  awaitable<void> tick_all(const std::vector<game::Chat>& chats);

  boost::asio::any_io_executor strand_;
  Context& context_;
  std::string platform_;
  /// Only to spare the other replicas the same work.
  std::string lease_;
};

}  // namespace bot24::service
