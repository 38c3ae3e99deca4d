#pragma once

#include "bot/service/context.hpp"
#include "bot/service/rate_limit.hpp"
#include "bot/service/waiting.hpp"

namespace bot24::service {

/// What keeps a service healthy over time: it prunes what is old, and watches the wall clock.
class Chores {
 public:
  Chores(store::Store& store, Context& context, RateLimit& limit)
      : store_(store), context_(context), limit_(limit) {}

  /// Until `stop`.
  awaitable<void> run();
  void stop() { stopping_ = true; }

  /// Throws if the store fails.
  awaitable<void> prune();

 private:
  awaitable<void> expire_rooms(const RoomPlan& plan);

  store::Store& store_;
  Context& context_;
  RateLimit& limit_;
  std::atomic<bool> stopping_ = false;
};

}  // namespace bot24::service
