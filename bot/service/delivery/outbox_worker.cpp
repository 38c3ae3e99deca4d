#include "bot/service/delivery/outbox_worker.hpp"

#include <fmt/format.h>

#include <boost/asio/post.hpp>
#include <boost/asio/strand.hpp>

#include "bot/async/log.hpp"
#include "bot/service/apply.hpp"
#include "bot/service/names.hpp"
#include "bot/service/stored_replies.hpp"

namespace bot24::service {
namespace {

using namespace std::chrono_literals;
using game::Duration;
using game::Instant;
using Result = Delivery::Result;

/// The outbox is looked at this often, whatever else wakes the worker.
constexpr Duration longest_sleep = 1s;
constexpr Duration longest_asked_delay = 1h;
/// More than a message can hold.
constexpr std::size_t max_rows_merged = 512;
/// The log warns when games wait longer than this for a slot.
constexpr Duration tolerable_wait = 3s;
constexpr Duration warning_interval = 10min;

}  // namespace

OutboxWorker::OutboxWorker(Context& context, std::string platform, Sender& sender)
    : strand_(boost::asio::make_strand(context.executor)),
      context_(context),
      platform_(std::move(platform)),
      sender_(sender),
      pace_(sender.pace()),
      wakeup_(context.pushers.emplace(platform_, Context::Pusher{sender, async::Wakeup(strand_)})
                  .first->second.wakeup) {
  context.pushers.at(platform_).claim_slot = [this](game::Chat chat) {
    return async::run_on(strand_, claim_slot(std::move(chat)));
  };
}

void OutboxWorker::start() {
  context_.store.peers().listen(platform_,
                                {.on_news = [this](auto, const auto&) { wakeup_.send(); },
                                 .on_change = [this] { wakeup_.send(); }});
  async::spawn(strand_, run());
}

void OutboxWorker::retry_now() {
  retry_wanted_ = true;
  wakeup_.send();
}

awaitable<void> OutboxWorker::send_due() {
  return async::until_done([this](async::Done done) {
    boost::asio::post(strand_, [this, done = std::move(done)] {
      awaiting_rest_.push_back(done);
      wakeup_.send();
    });
  });
}

awaitable<void> OutboxWorker::finish_sends(std::chrono::steady_clock::time_point give_up) {
  return async::run_on(strand_, wait_for_sends(give_up));
}

awaitable<void> OutboxWorker::wait_for_sends(std::chrono::steady_clock::time_point give_up) {
  while (in_flight_ > 0 && std::chrono::steady_clock::now() < give_up) {
    co_await send_ended_.wait(
        std::chrono::ceil<Duration>(give_up - std::chrono::steady_clock::now()));
  }
}

awaitable<void> OutboxWorker::run() {
  while (!context_.stopping) {
    Duration sleep = longest_sleep;
    const bool asked_to_rest = !awaiting_rest_.empty();
    if (asked_to_rest) next_read_ = {};
    for (const auto& [chat, delivery, at] : std::exchange(ended_, {})) {
      planner_.end(chat, delivery, at);
    }
    try {
      // Waits that were reckoned before the clock was set back would last that much longer.
      const Instant now = context_.now();
      const bool set_back = std::exchange(last_awake_, now) > now + longest_sleep;
      context_.store.peers().want(platform_, sender_.can_send_here());
      const bool led = std::exchange(leading_, context_.store.peers().holds(platform_));
      if (leading_) {
        if (retry_wanted_.exchange(false) || set_back || !led) co_await forget_failures();
        sleep = co_await dispatch();
      }
    } catch (const std::exception& error) {
      context_.faults.note(fmt::format("store: cannot read the outbox: {}", error.what()));
    }
    const bool awaits_lease = !leading_ && sender_.can_send_here();
    if (asked_to_rest && !awaits_lease && in_flight_ == 0 && ended_.empty()) {
      for (const auto& done : std::exchange(awaiting_rest_, {})) done(nullptr);
    }
    co_await wakeup_.wait(std::min(sleep, longest_sleep));
  }
}

awaitable<void> OutboxWorker::forget_failures() {
  planner_.forget_failures(context_.now());
  warned_at_.reset();
  auto committed = transact(context_.store, {}, [this](store::Transaction& tables) {
    tables.outbox.end_postponements(platform_);
  });
  co_await std::move(committed);
}

awaitable<Duration> OutboxWorker::dispatch() {
  if (const Instant now = context_.now(); now < planner_.next_slot()) {
    co_return planner_.next_slot() - now;
  }
  const auto until_read =
      std::chrono::floor<Duration>(next_read_ - std::chrono::steady_clock::now());
  if (until_read <= 0s) co_await find_ready_chats();
  const Instant began = context_.now();
  co_await begin_sends();
  const Instant next = std::min(planner_.next_chance(began), began + longest_sleep);
  const Duration sleep = next - context_.now();
  co_return until_read > 0s ? std::min(sleep, until_read) : sleep;
}

awaitable<void> OutboxWorker::find_ready_chats() {
  // Enough that some are free, though others are under way or were just sent a reply.
  const std::size_t daily_limit = 4 * pace_.at_once;
  const auto began = std::chrono::steady_clock::now();
  auto reading = read(context_.store, [&](store::Transaction& tables) {
    return tables.outbox.ready(platform_, context_.now(), daily_limit);
  });
  auto chats = co_await std::move(reading);
  const Instant now = context_.now();
  planner_.offer(std::move(chats), now);
  warn_of_backlog(now);
  // A long outbox takes long to read, so it is read less often.
  const auto took = std::chrono::floor<Duration>(std::chrono::steady_clock::now() - began);
  next_read_ = began + std::min(5 * took, longest_sleep);
}

awaitable<void> OutboxWorker::begin_sends() {
  const Instant now = context_.now();
  std::vector<game::Chat> chats;
  while (auto chat = planner_.begin_next(now)) chats.push_back({platform_, std::move(chat->id)});
  if (chats.empty()) co_return;

  std::vector<std::vector<store::Queued>> waiting(chats.size());
  auto reading = read(context_.store, [&](store::Transaction& tables) {
    const std::size_t limit = pace_.merged_bytes == 0 ? 1 : max_rows_merged;
    for (std::size_t at = 0; at < chats.size(); ++at) {
      waiting[at] = tables.outbox.to_send(chats[at], now, limit);
      for (auto& row : waiting[at]) {
        if (!names_anyone(row.replies)) continue;
        auto replies = decode_replies(row.replies);
        show_names(tables, context_, row.chat, replies);
        row.replies = encode_replies(replies);
      }
    }
  });
  try {
    co_await std::move(reading);
  } catch (const std::exception&) {
    for (const auto& chat : chats) planner_.cancel(chat.id);
    throw;
  }
  for (std::size_t at = 0; at < chats.size(); ++at) {
    if (waiting[at].empty() || context_.stopping) {
      planner_.cancel(chats[at].id);
      continue;
    }
    ++in_flight_;
    async::spawn(strand_, deliver(std::move(waiting[at])));
  }
}

void OutboxWorker::warn_of_backlog(Instant now) {
  const auto games = static_cast<std::int64_t>(planner_.games_waiting(now));
  const Duration turn = games * pace_.overall;
  if (turn <= tolerable_wait || (warned_at_ && now - *warned_at_ < warning_interval)) return;
  warned_at_ = now;
  log::warn(
      "{0}: the pace is holding games up: {1} chats wait for a turn, which takes {2} s at one "
      "message in {3} ms ({0}.overall_interval_ms)",
      platform_, games, std::chrono::ceil<std::chrono::seconds>(turn).count(),
      pace_.overall.count());
}

awaitable<bool> OutboxWorker::claim_slot(game::Chat chat) {
  // Only the lease's holder knows what was sent lately.
  const bool is_paced = pace_.overall > 0s || pace_.interval(chat.group) > 0s;
  if (!is_paced) co_return true;
  co_return context_.store.peers().holds(platform_) && planner_.claim(chat, context_.now());
}

awaitable<void> OutboxWorker::deliver(std::vector<store::Queued> waiting) {
  const game::Chat chat = waiting.front().chat;
  const Instant began = context_.now();
  Merged merged;
  Delivery delivery = co_await try_to_send(std::move(waiting), merged);
  delivery.retry_after = std::min(delivery.retry_after, longest_asked_delay);
  const Instant ended = context_.now();
  if (delivery.result != Result::sent && !delivery.cause.empty()) {
    const auto* outcome = delivery.result == Result::unknown ? "may not have been" : "was not";
    const auto fault = fmt::format("a message {} delivered: {}", outcome, delivery.cause);
    context_.faults.note(platform_ + ": " + fault);
    // A reader who has left is no fault of the platform's.
    if (delivery.result != Result::gone)
      context_.usage.note_fault(platform_, fault, delivery.remedy, ended);
  }
  if (delivery.result == Result::sent) context_.usage.note_success(platform_, ended);
  // The chat stays busy until this is on disk, or a failing store would have it sent again.
  for (bool settled = false; !settled;) {
    store::Store::Work work = [&](store::Transaction& tables) {
      apply(tables, context_, chat, SendEnded{merged, delivery, began});
    };
    try {
      co_await transact(context_.store, chat, std::move(work));
      settled = true;
    } catch (const std::exception& error) {
      context_.faults.note(fmt::format("store: cannot record a delivery: {}", error.what()));
    }
    if (!settled) co_await async::sleep_for(longest_sleep);
  }
  ended_.push_back({chat.id, std::move(delivery), ended});
  --in_flight_;
  if (context_.stopping) send_ended_.send();
  wakeup_.send();
}

awaitable<Delivery> OutboxWorker::try_to_send(std::vector<store::Queued> waiting, Merged& merged) {
  Delivery failure;
  // If a row cannot be read, it is these that are tried again later.
  merged.rows = waiting;
  try {
    merged = merge(std::move(waiting), pace_.merged_bytes, context_.catalogues, context_.now());
    if (merged.push.replies.empty()) co_return Delivery{Result::refused};
    co_return co_await sender_.send(std::move(merged.push));
  } catch (const std::exception& error) {
    failure = {Result::retry, error.what()};
  }
  co_return failure;
}

}  // namespace bot24::service
