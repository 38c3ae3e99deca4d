#include "bot/service/rate_limit.hpp"

namespace bot24::service {

RateLimit::Verdict RateLimit::count(std::string_view platform, std::string_view sender,
                                    game::Instant now) {
  // Past this, newcomers go uncounted: better than refusing them, or growing without end.
  constexpr std::size_t max_senders = 100'000;
  if (per_minute_ == 0) return Verdict::allowed;
  std::string key = std::string(platform).append(":").append(sender);

  const std::scoped_lock lock(mutex_);
  if (senders_.size() >= max_senders && !senders_.contains(key)) return Verdict::allowed;
  Minute& minute = senders_[std::move(key)];
  if (minute.is_over(now)) minute = {now};
  if (++minute.count <= per_minute_) return Verdict::allowed;
  return minute.count == per_minute_ + 1 ? Verdict::first_refusal : Verdict::refused;
}

void RateLimit::forget_past_minutes(game::Instant now) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(senders_, [&](const auto& sender) { return sender.second.is_over(now); });
}

}  // namespace bot24::service
