#include "bot/service/delivery/scheduler.hpp"

#include <fmt/format.h>

#include <boost/asio/strand.hpp>

#include "bot/game/turn.hpp"
#include "bot/service/apply.hpp"

namespace bot24::service {
namespace {

using namespace std::chrono_literals;

/// Shorter than any round, so a new deadline needs no signal; and the wall clock is read anew this
/// often, so a jump delays nothing.
constexpr game::Duration timer_poll = 1s;
/// Few enough that a player's message never waits long behind them.
constexpr std::size_t ticks_at_once = 128;

}  // namespace

Scheduler::Scheduler(Context& context, std::string platform)
    : strand_(boost::asio::make_strand(context.executor)),
      context_(context),
      platform_(std::move(platform)),
      lease_(platform_ + " timers") {}

void Scheduler::start() {
  context_.store.peers().want(lease_, true);
  async::spawn(strand_, run());
}

awaitable<void> Scheduler::run() {
  while (!context_.stopping) {
    game::Duration sleep = timer_poll;
    try {
      std::optional<game::Instant> next;
      if (context_.store.peers().holds(lease_)) next = co_await fire_due();
      if (next) sleep = std::clamp<game::Duration>(*next - context_.now(), 1ms, timer_poll);
    } catch (const std::exception& error) {
      context_.faults.note(fmt::format("store: cannot fire timers: {}", error.what()));
    }
    co_await async::sleep_for(sleep);
  }
}

awaitable<std::optional<game::Instant>> Scheduler::fire_due() {
  std::optional<game::Instant> next;
  while (!context_.stopping) {
    std::vector<game::Chat> due;
    store::Store::Work work = [&](store::Transaction& tables) {
      const auto now = context_.now();
      due = tables.chats.due(platform_, now, now + game::max_timer_lead, ticks_at_once);
      next = tables.chats.next_timer(platform_);
    };
    auto committed = transact(context_.store, {}, std::move(work));
    co_await std::move(committed);
    if (due.empty()) break;
    co_await tick_all(due);
    context_.note_queued(platform_);
  }
  co_return next;
}

awaitable<void> Scheduler::tick(const game::Chat& chat, std::exception_ptr& failure) {
  auto done = transact(context_.store, chat, [&](store::Transaction& tables) {
    return apply(tables, context_, chat, Tick{});
  });
  try {
    const Committed committed = co_await std::move(done);
    context_.usage.add(platform_, committed.counts, context_.now());
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
}

awaitable<void> Scheduler::tick_all(const std::vector<game::Chat>& chats) {
  std::vector<std::exception_ptr> failures(chats.size());
  std::vector<awaitable<void>> ticks;
  ticks.reserve(chats.size());
  for (const auto& chat : chats) ticks.push_back(tick(chat, failures[ticks.size()]));
  co_await async::run_on(strand_, async::all_of(std::move(ticks)));
  if (std::ranges::count(failures, std::exception_ptr()) == 0) std::rethrow_exception(failures[0]);
}

}  // namespace bot24::service
