#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "bot/platforms/platform.hpp"

namespace bot24::platforms::relay {

/// Reads a platform's `direct_interval_ms`, `group_interval_ms` and `overall_interval_ms`.
service::Pace read_pace(service::Config& config, const std::string& platform, service::Pace usual);

/// Handles a message whose replies go by the outbox. Those that the store could not take get one
/// try at once.
awaitable<void> handle_and_send(service::Bot& bot, service::Sender& sender, chat::Message message);

/// The replies' texts and, under them, their suggestions.
std::string text_with_suggestions(const chat::Replies& replies);

/// A PNG of the hand that the replies deal, if they deal one.
awaitable<std::optional<std::string>> picture_of(service::Bot& bot, const chat::Replies& replies);

/// For refusals that do not say whether they will last. A push is tried a few times and then
/// held, so that it does not hold up its chat for a day. Called from any thread.
class Refusals {
 public:
  service::Delivery count(const service::Push& push, std::string cause);

 private:
  std::mutex mutex_;
  std::map<std::string, int> by_push_;
};

}  // namespace bot24::platforms::relay
