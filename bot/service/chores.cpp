#include "bot/service/chores.hpp"

#include <fmt/format.h>

namespace bot24::service {
namespace {

using namespace std::chrono_literals;

constexpr auto message_id_lifetime = 48h;
constexpr std::size_t rows_pruned_at_once = 1000;
constexpr auto chore_interval = 5s;
/// More than a busy machine or a time server's correction can explain.
constexpr auto clock_jump = 30s;

}  // namespace

awaitable<void> Chores::run() {
  while (!stopping_) {
    try {
      co_await prune();
    } catch (const std::exception& failure) {
      context_.faults.note(fmt::format("store: cannot prune: {}", failure.what()));
    }
    const auto wall = context_.now();
    const auto steady = std::chrono::steady_clock::now();
    co_await sleep_for(chore_interval);
    const auto drift = std::chrono::round<std::chrono::seconds>(
        (context_.now() - wall) - (std::chrono::steady_clock::now() - steady));
    if (std::chrono::abs(drift) >= clock_jump) {
      spdlog::warn("the wall clock jumped by {:+} s; timers follow the new time", drift.count());
    }
  }
}

awaitable<void> Chores::prune() {
  limit_.forget_past_minutes(context_.now());
  for (std::size_t pruned = 1; pruned > 0 && !stopping_;) {
    store::Store::Work work = [&](store::Transaction& transaction) {
      pruned =
          transaction.messages.prune(context_.now() - message_id_lifetime, rows_pruned_at_once) +
          transaction.outbox.prune(context_.now(), rows_pruned_at_once);
    };
    auto committed = transact(store_, {}, std::move(work));
    co_await std::move(committed);
  }
  if (context_.rooms) co_await expire_rooms(*context_.rooms);
}

awaitable<void> Chores::expire_rooms(const RoomPlan& plan) {
  std::vector<std::string> idle;
  const auto then = context_.now() - plan.idle_lifetime;
  auto listed = read(store_, [&](store::Transaction& tables) {
    idle = tables.rooms.unused_since(then, rows_pruned_at_once);
  });
  co_await std::move(listed);
  for (const auto& id : idle) {
    const game::Chat room{plan.platform, id, true};
    bool erased = false;
    auto committed = transact(store_, room, [&](store::Transaction& transaction) {
      erased = transaction.rooms.erase_if_unused(room, then);
    });
    co_await std::move(committed);
    if (erased) plan.on_expired(id);
  }
}

}  // namespace bot24::service
