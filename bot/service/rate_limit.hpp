#pragma once

#include <mutex>
#include <string>
#include <unordered_map>

#include "bot/game/basics.hpp"

namespace bot24::service {

/// So many messages in the minute after a sender's first. Called from any thread.
class RateLimit {
 public:
  enum class Verdict { allowed, first_refusal, refused };

  /// 0 allows everything.
  explicit RateLimit(int per_minute) : per_minute_(per_minute) {}

  Verdict count(std::string_view platform, std::string_view sender, game::Instant now);
  void forget_past_minutes(game::Instant now);

 private:
  struct Minute {
    game::Instant began;
    std::int64_t count = 0;

    bool is_over(game::Instant now) const {
      return std::chrono::abs(now - began) >= std::chrono::minutes{1};
    }
  };

  int per_minute_;
  std::mutex mutex_;
  std::unordered_map<std::string, Minute> senders_;
};

}  // namespace bot24::service
