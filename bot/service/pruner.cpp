#include "bot/service/pruner.hpp"

#include <fmt/format.h>

#include "bot/async/log.hpp"
#include "bot/service/rooms/match_results.hpp"

namespace bot24::service {
namespace {

using namespace std::chrono_literals;

constexpr auto message_id_lifetime = 48h;
constexpr std::size_t rows_pruned_at_once = 1000;
constexpr auto prune_interval = 5s;
/// More than a busy machine or a time server's correction can explain.
constexpr auto clock_jump = 30s;
/// The believed time makes up for downtime at twelve hours an hour.
constexpr auto earned_interval = 10min;
constexpr auto believed_step = 2h;
/// A past day's, week's or month's ranking stays this long, in case the clock is ahead.
constexpr std::chrono::weeks ranking_lifetime{1};
/// Each has a row for every player and hand.
constexpr std::size_t matches_pruned_at_once = 10;

/// `prune_some` says how much it has erased, and is called until that is nothing.
awaitable<void> prune_in_batches(Context& context,
                                 std::function<std::size_t(store::Transaction&)> prune_some) {
  for (std::size_t pruned = 1; pruned > 0 && !context.stopping;) {
    auto committed = transact(context.store, {}, prune_some);
    pruned = co_await std::move(committed);
  }
}

awaitable<void> expire_rooms(Context& context, const RoomPlan& plan) {
  const auto then = context.now() - plan.idle_lifetime;
  auto listed = read(context.store, [&](store::Transaction& tables) {
    return tables.rooms.unused_since(then, rows_pruned_at_once);
  });
  const auto idle = co_await std::move(listed);
  for (const auto& id : idle) {
    const game::Chat room{plan.platform, id, true};
    auto committed = transact(context.store, room, [&](store::Transaction& tables) {
      return tables.rooms.erase_if_unused(room, then);
    });
    const bool erased = co_await std::move(committed);
    if (erased) context.sender_of(plan.platform)->on_changed(room);
  }
}

}  // namespace

awaitable<void> keep_pruning(Context& context) {
  auto earned_due = std::chrono::steady_clock::now();
  while (!context.stopping) {
    try {
      co_await prune(context);
      if (std::chrono::steady_clock::now() >= earned_due) {
        earned_due = std::chrono::steady_clock::now() + earned_interval;
        co_await prune_earned(context, believed_step);
      }
    } catch (const std::exception& failure) {
      context.faults.note(fmt::format("store: cannot prune: {}", failure.what()));
    }
    const auto wall = context.now();
    const auto steady = std::chrono::steady_clock::now();
    co_await async::sleep_for(prune_interval);
    const auto drift = std::chrono::round<std::chrono::seconds>(
        (context.now() - wall) - (std::chrono::steady_clock::now() - steady));
    if (std::chrono::abs(drift) >= clock_jump) {
      log::warn("the wall clock jumped by {:+} s; timers follow the new time", drift.count());
    }
  }
}

awaitable<void> prune(Context& context) {
  const auto prune_some = [now = context.now()](store::Transaction& tables) {
    // A mention outlasts the message, and the push, that it leads to.
    return tables.messages.prune(now - message_id_lifetime, rows_pruned_at_once) +
           tables.players.prune_mentions(now - message_id_lifetime - 1h, rows_pruned_at_once) +
           tables.outbox.prune(now, rows_pruned_at_once);
  };
  co_await prune_in_batches(context, prune_some);
  if (context.rooms) co_await expire_rooms(context, *context.rooms);
}

awaitable<void> prune_earned(Context& context, game::Duration max_step) {
  auto advanced = transact(context.store, {}, [&](store::Transaction& tables) {
    return tables.believed_time.advance(context.now(), max_step);
  });
  const game::Instant now = co_await std::move(advanced);
  const auto prune_some = [now](store::Transaction& tables) {
    const auto past = std::chrono::floor<std::chrono::days>(now) - ranking_lifetime;
    return tables.scores.prune(past, rows_pruned_at_once) +
           tables.daily_solvers.prune(past, rows_pruned_at_once) +
           tables.receipts.prune(past, rows_pruned_at_once) +
           tables.results.prune(now - results_lifetime, matches_pruned_at_once);
  };
  co_await prune_in_batches(context, prune_some);
}

}  // namespace bot24::service
