#pragma once

#include "bot/service/context.hpp"
#include "bot/service/delivery/merging.hpp"
#include "bot/service/delivery/planner.hpp"

namespace bot24::service {

/// Carries one platform's pushes from the outbox to its sender. The planner says whose turn it is,
/// and `merge` what they get. A push leaves the outbox only once it is delivered. Of several
/// replicas, the one that holds the platform's lease does it.
class OutboxWorker {
 public:
  OutboxWorker(Context& context, std::string platform, Sender& sender);

  void start();
  /// From any thread: ends every backoff.
  void retry_now();
  /// Resumes once no send is under way, and none can begin until the clock moves. So a replica that
  /// could send first waits for the lease.
  awaitable<void> send_due();
  /// Once the service is stopping: resumes once no send is under way, or at that time.
  awaitable<void> finish_sends(std::chrono::steady_clock::time_point give_up);

 private:
  struct Ended {
    std::string chat;
    Delivery delivery;
    game::Instant at;
  };

  awaitable<void> run();
  /// Starts the sends that are due, and returns the time until the next may be.
  awaitable<game::Duration> dispatch();
  awaitable<void> find_ready_chats();
  awaitable<void> begin_sends();
  void warn_of_backlog(game::Instant now);
  awaitable<void> forget_failures();
  awaitable<bool> claim_slot(game::Chat chat);
  awaitable<void> wait_for_sends(std::chrono::steady_clock::time_point give_up);
  awaitable<void> deliver(std::vector<store::Queued> waiting);
  awaitable<Delivery> try_to_send(std::vector<store::Queued> waiting, Merged& merged);

  boost::asio::any_io_executor strand_;
  Context& context_;
  std::string platform_;
  Sender& sender_;
  const Pace pace_;
  async::Wakeup& wakeup_;
  std::atomic<bool> retry_wanted_ = false;
  async::Wakeup send_ended_{strand_};

  Planner planner_{pace_};
  std::size_t in_flight_ = 0;
  /// The planner hears of these only between two reads of the outbox, which may still see a push
  /// that was just sent.
  std::vector<Ended> ended_;
  std::vector<async::Done> awaiting_rest_;
  std::chrono::steady_clock::time_point next_read_;
  game::Instant last_awake_;
  std::optional<game::Instant> warned_at_;
  bool leading_ = true;
};

}  // namespace bot24::service
