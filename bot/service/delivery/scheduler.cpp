#include "bot/service/delivery/scheduler.hpp"

#include <fmt/format.h>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/deferred.hpp>
#include <boost/asio/experimental/parallel_group.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/use_awaitable.hpp>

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
      if (context_.store.peers().holds(lease_)) next = co_await tick_while_due();
      if (next) sleep = std::clamp<game::Duration>(*next - context_.now(), 1ms, timer_poll);
    } catch (const std::exception& error) {
      context_.faults.note(fmt::format("store: cannot fire timers: {}", error.what()));
    }
    co_await async::sleep_for(sleep);
  }
}

awaitable<std::optional<game::Instant>> Scheduler::fire_due() {
  return boost::asio::co_spawn(strand_, tick_while_due(), boost::asio::use_awaitable);
}

awaitable<std::optional<game::Instant>> Scheduler::tick_while_due() {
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

awaitable<void> Scheduler::tick(const game::Chat& chat) {
  auto done = transact(context_.store, chat, [&](store::Transaction& tables) {
    return apply(tables, context_, chat, Tick{});
  });
  const Committed committed = co_await std::move(done);
  context_.usage.add(platform_, committed.counts, {}, context_.now());
}

awaitable<void> Scheduler::tick_all(const std::vector<game::Chat>& chats) {
  namespace asio = boost::asio;
  const auto start = [this](const game::Chat& chat) {
    return asio::co_spawn(strand_, tick(chat), asio::deferred);
  };
  std::vector<decltype(start(chats.front()))> ticks;
  ticks.reserve(chats.size());
  for (const auto& chat : chats) ticks.push_back(start(chat));
  auto all = asio::experimental::make_parallel_group(std::move(ticks))
                 .async_wait(asio::experimental::wait_for_all(), asio::use_awaitable);
  const auto [order, errors] = co_await std::move(all);
  if (std::ranges::count(errors, std::exception_ptr()) == 0) std::rethrow_exception(errors.front());
}

}  // namespace bot24::service
