#include "bot/platforms/telegram/poller.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <boost/asio/strand.hpp>
#include <limits>

#include "bot/platforms/relay/backoff.hpp"

namespace bot24::platforms::telegram {
namespace {

namespace json = boost::json;
using namespace std::chrono_literals;

constexpr auto poll_length = 25s;
// A chat that takes longer holds back the offset, but not the other chats' next updates.
constexpr auto wait_for_slow_chats = 200ms;
// For a server that does not hold an empty poll.
constexpr auto pause_when_empty = 50ms;

}  // namespace

Poller::Poller(const boost::asio::any_io_executor& executor, BotApi& api, Receiver& receiver,
               relay::Lease lease)
    : api_(api),
      receiver_(receiver),
      lease_(std::move(lease)),
      strand_(boost::asio::make_strand(executor)),
      all_handled_(strand_) {}

void Poller::start() { service::spawn(strand_, run()); }

awaitable<void> Poller::run() {
  relay::Backoff backoff;
  while (!stopping_) {
    if (!lease_.is_held()) {
      co_await service::sleep_for(relay::Lease::glance_interval);
      continue;
    }
    json::object parameters;
    parameters["offset"] = offset_;
    parameters["timeout"] = poll_length.count();
    parameters["allowed_updates"] = wanted_updates();
    const auto answer = co_await api_.call("getUpdates", std::move(parameters),
                                           poll_length + BotApi::usual_timeout);
    // What is not confirmed comes again, to whoever polls next.
    if (stopping_ || !lease_.is_held()) continue;
    if (!answer.ok) {
      co_await explain(answer);
      const game::Duration pause = std::max(backoff.next(), answer.retry_after());
      co_await service::sleep_for(pause);
      continue;
    }
    backoff.reset();
    const auto updates = answer.result().items();
    for (const auto update : updates) co_await take(update);
    if (updates.empty()) co_await service::sleep_for(pause_when_empty);
    if (!advance()) co_await all_handled_.wait(wait_for_slow_chats);
    advance();
  }
}

awaitable<void> Poller::take(relay::JsonView source) {
  const auto id = source["update_id"].number();
  if (id == std::numeric_limits<std::int64_t>::max()) co_return;
  auto update = read_update(source, *api_.identity());
  {
    const std::lock_guard lock(mutex_);
    const bool is_new = taken_.emplace(id, !update).second;
    if (!is_new || !update) co_return;
  }
  std::function<void()> done = [this, id] { mark_handled(id); };
  co_await receiver_.post(std::move(*update), std::move(done));
}

awaitable<void> Poller::explain(const Answer& failure) {
  if (failure.code != 409) {
    faults_.note("telegram: cannot fetch updates: " + failure.fault);
  } else if (failure.mentions("webhook is active") && !removed_webhook_) {
    // Only once: a webhook that comes back belongs to a program that is still running.
    const auto answer = co_await api_.call("deleteWebhook", json::object());
    removed_webhook_ = answer.ok;
    if (answer.ok) spdlog::info("telegram: removed the bot's webhook, in order to poll");
  } else {
    faults_.note("telegram: another program polls with telegram.token, or set a webhook (409)");
  }
}

void Poller::mark_handled(std::int64_t id) {
  const std::lock_guard lock(mutex_);
  taken_[id] = true;
  if (std::ranges::all_of(taken_, [](const auto& update) { return update.second; })) {
    all_handled_.ring();
  }
}

bool Poller::advance() {
  const std::lock_guard lock(mutex_);
  while (!taken_.empty() && taken_.begin()->second) {
    offset_ = taken_.begin()->first + 1;
    taken_.erase(taken_.begin());
  }
  return taken_.empty();
}

}  // namespace bot24::platforms::telegram
