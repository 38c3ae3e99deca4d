#pragma once

#include <unordered_map>

#include "bot/service/context.hpp"
#include "bot/service/sender.hpp"
#include "bot/service/waiting.hpp"

namespace bot24::service {

/// Carries one platform's pushes from the outbox to its sender: in order within a chat, at the
/// platform's pace, and again after a failure. A push leaves the outbox only once it is delivered.
/// Of several replicas, the one that holds the platform's lease does it.
class Courier {
 public:
  Courier(const boost::asio::any_io_executor& executor, store::Store& store, Context& context,
          std::string platform, Sender& sender);

  Reach reach(const game::Chat& chat) const { return sender_.reach_of(chat); }

  void start();
  /// From any thread: there is something new, or time has passed.
  void wake() { alarm_.ring(); }
  /// From any thread: something was queued, perhaps for another replica to send.
  void note_queued();
  /// From any thread: ends every wait, be it backoff or pace.
  void retry_now();
  /// From any thread: starts no more sends.
  void stop();
  bool is_idle() const { return in_flight_ == 0; }

 private:
  awaitable<void> run();
  /// Starts the sends that are due, and says how long nothing more can be.
  awaitable<game::Duration> dispatch();
  awaitable<void> forget_waits();
  awaitable<void> deliver(store::Queued push);
  awaitable<Delivery> try_to_send(const store::Queued& push);
  void note(const Delivery& delivery);
  void settle(store::Transaction& transaction, const store::Queued& push, const Delivery& delivery,
              game::Instant sent_at);

  boost::asio::any_io_executor strand_;
  store::Store& store_;
  Context& context_;
  std::string platform_;
  Sender& sender_;
  Alarm alarm_;
  std::atomic<bool> stopping_ = false;
  std::atomic<bool> retry_wanted_ = false;
  std::atomic<std::size_t> in_flight_ = 0;

  /// Chats with a send under way, or a recent one, each with the time when it is free again.
  std::unordered_map<std::string, game::Instant> busy_until_;
  game::Instant paused_until_;
  game::Instant last_awake_;
  int failures_in_a_row_ = 0;
  bool leading_ = true;
};

}  // namespace bot24::service
