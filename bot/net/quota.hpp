#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "bot/net/http.hpp"

namespace bot24::net {

/// What the operator allows each address. 0 is no limit.
struct Rationing {
  using Instant = std::chrono::system_clock::time_point;

  std::int64_t requests_per_minute = 0;
  std::size_t connections = 0;
  std::function<Instant()> now = std::chrono::system_clock::now;
};

/// A rate limit for each address. A whole period's allowance may be used at once, and it comes back
/// evenly. Called from any thread.
class Quota {
 public:
  using ErrorShape = Response (*)(int status, std::string_view message);

  /// `what` is what it counts, as in "too many pictures".
  Quota(const Rationing& rationing, std::string what)
      : Quota(rationing, std::move(what), rationing.requests_per_minute) {}
  /// With an allowance of its own, which is off whenever the operator's is.
  Quota(const Rationing& rationing, std::string what, std::int64_t allowance,
        std::chrono::minutes period = std::chrono::minutes{1});

  /// Counts the request, or gives the 429 for it.
  std::optional<Response> refuse(const Request& request, ErrorShape shape = error_response);
  /// Counts one use by somebody who has a name in place of an address, if they have one left.
  bool allows(std::string_view name);

 private:
  using Instant = Rationing::Instant;

  /// How long the subscriber has to wait; zero if it has been counted.
  Instant::duration spend(std::uint64_t subscriber, Instant now);
  void warn(const Request& request, Instant now);

  const std::function<Instant()> now_;
  const std::string what_;
  const Instant::duration period_;
  /// The time in which one use comes back. Zero for no limit.
  const Instant::duration cost_;

  std::mutex mutex_;
  /// When each subscriber's allowance is whole again.
  std::unordered_map<std::uint64_t, Instant> whole_at_;
  Instant pruned_at_;
  Instant warned_at_;
};

}  // namespace bot24::net
