#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>

#include "bot/async/rate_limit.hpp"
#include "bot/net/http.hpp"

namespace bot24::net {

/// What the operator allows each address. 0 is no limit.
struct Rationing {
  using Instant = std::chrono::system_clock::time_point;

  std::int64_t requests_per_minute = 0;
  std::size_t connections = 0;
  std::function<Instant()> now = std::chrono::system_clock::now;
};

/// A rate limit by address, with its 429 and its line in the log. Called from any thread.
class Quota {
 public:
  using ErrorShape = Response (*)(int status, std::string_view message);

  /// `what` is what it counts, as in "too many pictures".
  Quota(const Rationing& rationing, std::string what)
      : Quota(rationing, std::move(what), rationing.requests_per_minute) {}
  /// With an allowance of its own for each minute.
  Quota(const Rationing& rationing, std::string what, std::int64_t allowance);

  /// Counts the request, or gives the 429 for it.
  std::optional<Response> refuse(const Request& request, ErrorShape shape = error_response);
  void refund(const Request& request);

 private:
  void warn(const Request& request) const;

  const std::function<Rationing::Instant()> now_;
  const std::string what_;
  async::RateLimit limit_;
  async::RateLimit warnings_{1, std::chrono::minutes{1}};
};

}  // namespace bot24::net
