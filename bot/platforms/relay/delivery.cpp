#include "bot/platforms/relay/delivery.hpp"

#include <fmt/format.h>

#include "bot/net/crypto.hpp"

namespace bot24::platforms::relay {
namespace {

constexpr std::int64_t max_interval_ms = 60'000;
constexpr int max_refusals = 6;
constexpr std::size_t max_pushes_counted = 10'000;
constexpr std::size_t push_id_bytes = 8;

}  // namespace

service::Pace read_pace(service::Config& config, const std::string& platform, service::Pace usual) {
  const auto interval = [&](std::string_view scope, game::Duration fallback) {
    const auto key = fmt::format("{}.{}_interval_ms", platform, scope);
    return game::Duration{config.number(key, fallback.count(), 0, max_interval_ms)};
  };
  return {interval("direct", usual.direct), interval("group", usual.group),
          interval("overall", usual.overall), usual.at_once};
}

awaitable<void> handle_and_send(service::Bot& bot, service::Sender& sender, chat::Message message) {
  message.route = chat::Route::outbox;
  service::Push push{.chat = message.chat, .reply_token = message.reply_token};
  push.replies = co_await bot.handle(std::move(message));
  if (push.replies.empty()) co_return;
  push.id = net::random_hex(push_id_bytes);
  co_await sender.send(std::move(push));
}

std::string text_with_suggestions(const chat::Replies& replies) {
  auto text = chat::joined_text(replies);
  if (const auto line = chat::suggestion_line(replies); !line.empty()) text += "\n\n" + line;
  return text;
}

awaitable<std::optional<std::string>> picture_of(service::Bot& bot, const chat::Replies& replies) {
  std::optional<game::Puzzle> dealt;
  for (const auto& reply : replies) {
    if (reply.shows_cards) dealt = reply.puzzle;
  }
  if (!dealt) co_return std::nullopt;
  co_return co_await bot.picture(std::move(*dealt));
}

service::Delivery Refusals::count(const service::Push& push, std::string cause) {
  using Result = service::Delivery::Result;
  const std::lock_guard lock(mutex_);
  if (by_push_.size() >= max_pushes_counted) by_push_.clear();
  if (++by_push_[push.id] < max_refusals) return {Result::retry, std::move(cause)};
  by_push_.erase(push.id);
  return {Result::hold, fmt::format("{}; after {} tries it waits for the chat's next reply", cause,
                                    max_refusals)};
}

}  // namespace bot24::platforms::relay
