#pragma once

#include <algorithm>
#include <limits>
#include <map>

#include "bot/async/log.hpp"
#include "bot/platforms/kit/adapter.hpp"
#include "bot/platforms/telegram/bot_api.hpp"

namespace bot24::platforms::telegram {

inline constexpr auto webhook_fault =
    "telegram.token has a webhook, which may be another program's, so the bot cannot poll; set "
    "telegram.remove_webhook to take its updates";

/// Fetches updates with `getUpdates`, and confirms each only after it was handled.
class Poller {
 public:
  Poller(kit::Adapter& adapter, BotApi& api, bool may_remove_webhook)
      : adapter_(adapter),
        api_(api),
        all_handled_(adapter.strand()),
        may_remove_webhook_(may_remove_webhook) {}

  /// A session, for once the bot's identity is known.
  awaitable<kit::Disconnect> poll() {
    kit::Disconnect end;
    while (adapter_.may_stay_connected()) {
      boost::json::object parameters;
      parameters["offset"] = offset_;
      parameters["timeout"] = poll_length.count();
      parameters["allowed_updates"] = wanted_updates();
      const auto result = co_await api_.call("getUpdates", std::move(parameters),
                                             poll_length + BotApi::usual_timeout);
      // What is not confirmed comes again, to whoever polls next.
      if (!adapter_.may_stay_connected()) break;
      if (!result.ok) {
        end.fault = co_await recover(result);
        end.retry_after = result.retry_after;
        break;
      }
      if (!std::exchange(end.worked, true)) adapter_.note_connected();
      const auto updates = result.value().items();
      for (const auto& update : updates) co_await take(update);
      if (updates.empty()) co_await async::sleep_for(pause_when_empty);
      co_await advance_when_handled();
    }
    co_return end;
  }

 private:
  static constexpr std::chrono::seconds poll_length{25};
  // A chat that takes longer holds back the offset, but not the other chats' next updates. An
  // offset that is repeated within half a second gets only its first update.
  static constexpr std::chrono::milliseconds wait_for_slow_chats{550};
  // For a server that does not hold an empty poll.
  static constexpr std::chrono::milliseconds pause_when_empty{50};

  awaitable<void> take(kit::JsonView source) {
    const auto id = source["update_id"].number();
    if (id == std::numeric_limits<std::int64_t>::max()) co_return;
    auto update = read_update(source, *api_.identity());
    const bool is_new = taken_->emplace(id, !update).second;
    if (!is_new || !update) co_return;
    const auto& press = update->press;
    const auto& moved_to = update->moved_to;
    if (!press.empty()) co_await adapter_.inbox().post(press, api_.acknowledge(press));
    // Called after a failure too: holding the offset back would stop every other chat.
    const std::function<void()> done = [this, id] { mark_handled(id); };
    if (moved_to.empty()) co_return co_await adapter_.post(std::move(update->message), done);
    auto move = adapter_.bot().move_chat(update->message.chat, moved_to);
    co_await adapter_.inbox().post(moved_to, std::move(move), done);
  }

  /// The fault to log, if one is left.
  awaitable<std::string> recover(const ApiResult& failure) {
    if (failure.code != 409) co_return "cannot fetch updates: " + failure.fault;
    // Only once: a webhook that comes back belongs to a program that is still running.
    if (removed_webhook_ || !failure.mentions("webhook is active")) {
      co_return "another program polls with telegram.token, or set a webhook (409)";
    }
    if (!may_remove_webhook_) co_return webhook_fault;
    removed_webhook_ = (co_await api_.call("deleteWebhook", boost::json::object())).ok;
    if (removed_webhook_) log::info("telegram: removed the bot's webhook, in order to poll");
    co_return "";
  }

  void mark_handled(std::int64_t id) {
    auto taken = taken_.synchronize();
    (*taken)[id] = true;
    if (std::ranges::all_of(*taken, [](const auto& update) { return update.second; })) {
      all_handled_.send();
    }
  }

  awaitable<void> advance_when_handled() {
    using std::chrono::steady_clock;
    const auto give_up = steady_clock::now() + wait_for_slow_chats;
    while (!advance() && steady_clock::now() < give_up) {
      co_await all_handled_.wait(std::chrono::ceil<game::Duration>(give_up - steady_clock::now()));
    }
  }

  /// Moves the offset past what is handled. False if something is not.
  bool advance() {
    auto taken = taken_.synchronize();
    while (!taken->empty() && taken->begin()->second) {
      offset_ = taken->begin()->first + 1;
      taken->erase(taken->begin());
    }
    return taken->empty();
  }

  kit::Adapter& adapter_;
  BotApi& api_;
  async::Wakeup all_handled_;
  const bool may_remove_webhook_;
  bool removed_webhook_ = false;
  std::int64_t offset_ = 0;
  /// The updates from the offset on, and whether each is handled.
  boost::synchronized_value<std::map<std::int64_t, bool>> taken_;
};

}  // namespace bot24::platforms::telegram
