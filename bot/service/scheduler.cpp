#include "bot/service/scheduler.hpp"

#include <fmt/format.h>

#include <boost/asio/strand.hpp>

#include "bot/game/subscription.hpp"
#include "bot/service/sitting.hpp"

namespace bot24::service {
namespace {

using namespace std::chrono_literals;

/// Shorter than any round, so a new deadline needs no signal; and the wall clock is read anew this
/// often, so a jump delays nothing.
constexpr game::Duration timer_poll = 1s;
/// Few enough that a player's message never waits long behind them.
constexpr std::size_t visits_at_once = 128;

struct Tally {
  std::mutex mutex;
  std::size_t pending = 0;
  bool any_succeeded = false;
};

}  // namespace

Scheduler::Scheduler(const boost::asio::any_io_executor& executor, store::Store& store,
                     Context& context, std::string platform, Courier* courier)
    : strand_(boost::asio::make_strand(executor)),
      store_(store),
      context_(context),
      platform_(std::move(platform)),
      lease_(platform_ + " timers"),
      courier_(courier),
      alarm_(strand_) {}

void Scheduler::start() {
  store_.peers().want(lease_, true);
  spawn(strand_, run());
}

void Scheduler::stop() {
  stopping_ = true;
  alarm_.ring();
}

awaitable<void> Scheduler::run() {
  while (!stopping_) {
    game::Duration nap = timer_poll;
    try {
      std::optional<game::Instant> next;
      if (store_.peers().holds(lease_)) next = co_await fire_due();
      if (next) nap = std::clamp<game::Duration>(*next - context_.now(), 1ms, timer_poll);
    } catch (const std::exception& error) {
      context_.faults.note(fmt::format("store: cannot fire timers: {}", error.what()));
    }
    co_await alarm_.wait(nap);
  }
}

awaitable<std::optional<game::Instant>> Scheduler::fire_due() {
  std::optional<game::Instant> next;
  while (!stopping_) {
    std::vector<game::Chat> due;
    store::Store::Work work = [&](store::Transaction& transaction) {
      const auto now = context_.now();
      due = transaction.chats.due(platform_, now, now + game::max_push_lead, visits_at_once);
      next = transaction.chats.next_timer(platform_);
    };
    auto committed = transact(store_, {}, std::move(work));
    co_await std::move(committed);
    if (due.empty()) break;
    co_await visit(due);
    if (courier_ != nullptr) courier_->note_queued();
  }
  co_return next;
}

awaitable<void> Scheduler::visit(const std::vector<game::Chat>& chats) {
  return until_done([this, chats](store::Store::Done all_done) {
    const auto tally = std::make_shared<Tally>();
    tally->pending = chats.size();
    for (const auto& chat : chats) {
      const Reach reach = courier_ != nullptr ? courier_->reach(chat) : Reach::never;
      const auto work = [this, chat, reach](store::Transaction& transaction) {
        Sitting sitting(transaction, context_, chat, reach);
        sitting.fire_timers();
        sitting.save(true);
      };
      store_.transact(chat, work, [tally, all_done](const std::exception_ptr& error) {
        const std::scoped_lock lock(tally->mutex);
        tally->any_succeeded = tally->any_succeeded || !error;
        if (--tally->pending == 0) all_done(tally->any_succeeded ? nullptr : error);
      });
    }
  });
}

}  // namespace bot24::service
