#include "bot/async/rate_limit.hpp"

#include <algorithm>
#include <utility>

namespace bot24::async {
namespace {

// Past this, newcomers go uncounted: better than refusing them, or growing without end.
constexpr std::size_t max_accounts = 100'000;
constexpr auto prune_interval = std::chrono::seconds(10);

}  // namespace

RateLimit::RateLimit(std::int64_t allowance, std::chrono::minutes period, Recovery recovery)
    : period_(period),
      cost_(allowance == 0 ? Instant::duration() : period_ / allowance),
      recovery_(recovery) {}

RateLimit::Verdict RateLimit::spend(std::uint64_t key, Instant now) {
  if (cost_.count() == 0) return {};
  const std::scoped_lock lock(mutex_);
  if (std::chrono::abs(now - pruned_at_) >= prune_interval) {
    std::erase_if(accounts_, [&](const auto& entry) { return entry.second.whole_at <= now; });
    pruned_at_ = now;
  }
  if (accounts_.size() >= max_accounts && !accounts_.contains(key)) return {};

  const Instant used_up = now + period_;
  Account& account = accounts_[key];
  if (account.whole_at <= now) account = {now};
  // It passes `used_up` only when the clock is set back.
  account.whole_at = std::min(account.whole_at, used_up);
  if (account.refused && recovery_ == Recovery::with_all_uses_back) return {account.whole_at - now};
  if (account.whole_at + cost_ > used_up) {
    return {account.whole_at + cost_ - used_up, !std::exchange(account.refused, true)};
  }
  account.whole_at += cost_;
  return {};
}

void RateLimit::refund(std::uint64_t key) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = accounts_.find(key); found != accounts_.end())
    found->second.whole_at -= cost_;
}

}  // namespace bot24::async
