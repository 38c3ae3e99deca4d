#include "bot/service/courier.hpp"

#include <fmt/format.h>

#include <boost/asio/strand.hpp>

#include "bot/service/backoff.hpp"
#include "bot/service/sitting.hpp"
#include "bot/service/stored_replies.hpp"

namespace bot24::service {
namespace {

using namespace std::chrono_literals;
using game::Duration;
using game::Instant;
using Result = Delivery::Result;

/// The outbox is looked at this often, whatever else wakes the courier.
constexpr Duration longest_nap = 1s;
constexpr Duration longest_asked_delay = 1h;
/// After this many failures in a row the platform is taken to be down, and all its pushes wait.
constexpr int failures_of_an_outage = 16;
constexpr Duration outage_pause = 2s;
constexpr Instant until_sent = Instant::max();

}  // namespace

Courier::Courier(const boost::asio::any_io_executor& executor, store::Store& store,
                 Context& context, std::string platform, Sender& sender)
    : strand_(boost::asio::make_strand(executor)),
      store_(store),
      context_(context),
      platform_(std::move(platform)),
      sender_(sender),
      alarm_(strand_) {}

void Courier::start() {
  store_.peers().listen(platform_, {.on_news = [this](auto, const auto&) { wake(); },
                                    .on_change = [this] { wake(); }});
  spawn(strand_, run());
}

void Courier::note_queued() {
  if (!store_.peers().holds(platform_)) store_.peers().tell(platform_, {});
  wake();
}

void Courier::retry_now() {
  retry_wanted_ = true;
  wake();
}

void Courier::stop() {
  stopping_ = true;
  wake();
}

awaitable<void> Courier::run() {
  while (!stopping_) {
    Duration nap = longest_nap;
    try {
      // Waits that were reckoned before the clock was set back would last that much longer.
      const Instant now = context_.now();
      const bool set_back = std::exchange(last_awake_, now) > now + longest_nap;
      store_.peers().want(platform_, sender_.can_send_here());
      const bool led = std::exchange(leading_, store_.peers().holds(platform_));
      if (leading_) {
        if (retry_wanted_.exchange(false) || set_back || !led) co_await forget_waits();
        nap = co_await dispatch();
      }
    } catch (const std::exception& error) {
      context_.faults.note(fmt::format("store: cannot read the outbox: {}", error.what()));
    }
    co_await alarm_.wait(std::min(nap, longest_nap));
  }
}

awaitable<void> Courier::forget_waits() {
  paused_until_ = {};
  failures_in_a_row_ = 0;
  const Pace pace = sender_.pace();
  const Instant latest = context_.now() + std::max(pace.direct, pace.group);
  for (auto& [chat, until] : busy_until_) {
    if (until != until_sent) until = std::min(until, latest);
  }
  store::Store::Work work = [this](store::Transaction& transaction) {
    transaction.outbox.end_postponements(platform_);
  };
  auto committed = transact(store_, {}, std::move(work));
  co_await std::move(committed);
}

awaitable<Duration> Courier::dispatch() {
  const Pace pace = sender_.pace();
  const Instant now = context_.now();
  if (now < paused_until_) co_return paused_until_ - now;
  if (in_flight_ >= pace.at_once) co_return longest_nap;

  // Chats are freed only here, never during the query, which may still see a push just sent.
  std::erase_if(busy_until_, [&](const auto& chat) { return chat.second <= now; });
  std::vector<store::Queued> ready;
  const std::size_t limit = pace.at_once - in_flight_ + busy_until_.size();
  store::Store::Work work = [&](store::Transaction& transaction) {
    ready = transaction.outbox.ready(platform_, now, limit);
  };
  auto committed = transact(store_, {}, std::move(work));
  co_await std::move(committed);

  Duration nap = longest_nap;
  for (auto& push : ready) {
    if (stopping_ || in_flight_ >= pace.at_once) break;
    const Instant moment = context_.now();
    if (moment < paused_until_) co_return paused_until_ - moment;
    const auto [chat, is_free] = busy_until_.emplace(push.chat.id, until_sent);
    if (!is_free) {
      if (chat->second != until_sent) nap = std::min(nap, chat->second - moment);
      continue;
    }
    paused_until_ = moment + pace.overall;
    ++in_flight_;
    spawn(strand_, deliver(std::move(push)));
  }
  co_return nap;
}

awaitable<void> Courier::deliver(store::Queued push) {
  const Instant began = context_.now();
  const Delivery delivery = co_await try_to_send(push);
  const Instant ended = context_.now();
  note(delivery);
  // The chat stays busy until this is on disk, or a failing store would have it sent again.
  for (bool settled = false; !settled;) {
    store::Store::Work work = [&](store::Transaction& transaction) {
      settle(transaction, push, delivery, began);
    };
    try {
      co_await transact(store_, push.chat, std::move(work));
      settled = true;
    } catch (const std::exception& error) {
      context_.faults.note(fmt::format("store: cannot record a delivery: {}", error.what()));
    }
    if (!settled) co_await sleep_for(longest_nap);
  }
  const Pace pace = sender_.pace();
  busy_until_[push.chat.id] = ended + (push.chat.group ? pace.group : pace.direct);
  --in_flight_;
  wake();
}

awaitable<Delivery> Courier::try_to_send(const store::Queued& push) {
  Delivery failure;
  try {
    // The expiry keeps ids apart even where a restored backup hands out a row's number again.
    Push message{fmt::format("{}-{}", push.expires_at.time_since_epoch().count(), push.id),
                 push.chat, push.reply_token, decode_replies(push.replies)};
    co_return co_await sender_.send(std::move(message));
  } catch (const store::Failure& damaged) {
    failure = {Result::refused, damaged.what()};
  } catch (const std::exception& error) {
    failure = {Result::retry, error.what()};
  }
  co_return failure;
}

void Courier::note(const Delivery& delivery) {
  failures_in_a_row_ = delivery.result == Result::retry ? failures_in_a_row_ + 1 : 0;
  Duration pause = std::min(delivery.retry_after, longest_asked_delay);
  if (failures_in_a_row_ >= failures_of_an_outage) pause = std::max(pause, outage_pause);
  paused_until_ = std::max(paused_until_, context_.now() + pause);
  if (delivery.result != Result::sent && !delivery.cause.empty()) {
    context_.faults.note(
        fmt::format("{}: a message was not delivered: {}", platform_, delivery.cause));
  }
}

void Courier::settle(store::Transaction& transaction, const store::Queued& push,
                     const Delivery& delivery, Instant sent_at) {
  if (delivery.result == Result::hold) return transaction.outbox.hold(push.id);
  if (delivery.result == Result::retry) {
    const Duration wait = delivery.retry_after > 0s
                              ? std::min(delivery.retry_after, longest_asked_delay)
                              : backoff(push.attempts);
    return transaction.outbox.postpone(push.id, context_.now() + wait);
  }
  transaction.outbox.remove(push.id);
  const bool gone = delivery.result == Result::gone;
  const bool seen = delivery.result == Result::sent && context_.now() < push.expires_at;
  // Where pushes always arrive, the game took all but a deal for seen when it was queued.
  const bool newly_seen =
      seen && (push.topic == store::Topic::deal || reach(push.chat) != Reach::always);
  if (!gone && !newly_seen) return;
  Sitting sitting(transaction, context_, push.chat, reach(push.chat));
  if (gone) sitting.leave();
  if (newly_seen) sitting.note_seen(push.topic, sent_at);
  sitting.save();
}

}  // namespace bot24::service
