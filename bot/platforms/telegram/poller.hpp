#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "bot/platforms/relay/lease.hpp"
#include "bot/platforms/telegram/receiver.hpp"
#include "bot/service/waiting.hpp"

namespace bot24::platforms::telegram {

/// Fetches updates with `getUpdates`, and confirms each only after it was handled.
class Poller {
 public:
  Poller(const boost::asio::any_io_executor& executor, BotApi& api, Receiver& receiver,
         relay::Lease lease);

  /// Call it once the bot's identity is known.
  void start();
  void stop() { stopping_ = true; }

 private:
  awaitable<void> run();
  awaitable<void> take(relay::JsonView update);
  awaitable<void> explain(const Answer& failure);
  void mark_handled(std::int64_t id);
  /// Moves the offset past what is handled. False if something is not.
  bool advance();

  BotApi& api_;
  Receiver& receiver_;
  const relay::Lease lease_;
  const boost::asio::any_io_executor strand_;
  service::Alarm all_handled_;
  service::FaultLog faults_;
  std::atomic<bool> stopping_ = false;
  bool removed_webhook_ = false;
  std::int64_t offset_ = 0;

  std::mutex mutex_;
  /// The updates from the offset on, and whether each is handled.
  std::map<std::int64_t, bool> taken_;
};

}  // namespace bot24::platforms::telegram
