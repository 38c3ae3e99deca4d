#include "bot/net/quota.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "bot/net/address.hpp"

namespace bot24::net {
namespace {

// Past this, newcomers go uncounted: better than refusing them, or growing without end.
constexpr std::size_t max_subscribers = 100'000;
constexpr auto prune_interval = std::chrono::seconds(10);
constexpr auto quota_warning_interval = std::chrono::minutes(1);

}  // namespace

Quota::Quota(const Rationing& rationing, std::string what, std::int64_t allowance,
             std::chrono::minutes period)
    : now_(rationing.now),
      what_(std::move(what)),
      period_(period),
      cost_(rationing.requests_per_minute == 0 ? Instant::duration() : period_ / allowance) {}

std::optional<Response> Quota::refuse(const Request& request, ErrorShape shape) {
  if (cost_.count() == 0) return std::nullopt;
  const auto now = now_();
  const auto wait = spend(subscriber_of(request.peer), now);
  if (wait.count() == 0) return std::nullopt;
  warn(request, now);
  const auto seconds = std::chrono::ceil<std::chrono::seconds>(wait).count();
  auto response =
      shape(429, fmt::format("too many {} from this address: try again in {} s", what_, seconds));
  response.headers.add("Retry-After", std::to_string(seconds));
  return response;
}

bool Quota::allows(std::string_view name) {
  return cost_.count() == 0 || spend(std::hash<std::string_view>()(name), now_()).count() == 0;
}

Quota::Instant::duration Quota::spend(std::uint64_t subscriber, Instant now) {
  const std::scoped_lock lock(mutex_);
  if (std::chrono::abs(now - pruned_at_) >= prune_interval) {
    std::erase_if(whole_at_, [&](const auto& entry) { return entry.second <= now; });
    pruned_at_ = now;
  }
  if (whole_at_.size() >= max_subscribers && !whole_at_.contains(subscriber)) return {};
  const Instant used_up = now + period_;
  Instant& whole_at = whole_at_[subscriber];
  // It passes `used_up` only when the clock is set back.
  whole_at = std::clamp(whole_at, now, used_up);
  if (whole_at + cost_ > used_up) return whole_at + cost_ - used_up;
  whole_at += cost_;
  return {};
}

void Quota::warn(const Request& request, Instant now) {
  {
    const std::scoped_lock lock(mutex_);
    if (std::chrono::abs(now - warned_at_) < quota_warning_interval) return;
    warned_at_ = now;
  }
  const bool forwarded = !request.headers.get("X-Forwarded-For").empty();
  spdlog::warn("too many {} from {}{}", what_, request.peer,
               forwarded ? "; if that is your proxy, list it in server.trusted_proxies" : "");
}

}  // namespace bot24::net
