#pragma once

#include <functional>
#include <mutex>
#include <string>

#include "bot/service/service.hpp"

namespace bot24::platforms::kit {

/// Keeps the short-lived token that a platform grants for its secret. Called from any thread.
class AccessToken {
 public:
  struct Grant {
    /// Empty if none was granted, and then `failure` says why.
    std::string token;
    /// For how long the token may be used, or the failure stands.
    std::chrono::seconds lifetime{};
    service::Delivery failure;
  };

  AccessToken(std::function<awaitable<Grant>()> request, service::Clock clock)
      : request_(std::move(request)), clock_(std::move(clock)) {}

  /// Asks the platform only if the last grant has run out.
  awaitable<Grant> get() {
    if (const std::lock_guard lock(mutex_); clock_() < expiry_) co_return grant_;
    auto grant = co_await request_();
    // Or a wrong secret would cost one call for every subscriber.
    if (grant.failure.result == service::Delivery::Result::hold) grant.lifetime = refusal_lifetime;
    if (grant.lifetime.count() > 0) {
      const std::lock_guard lock(mutex_);
      grant_ = grant;
      expiry_ = clock_() + grant.lifetime;
    }
    co_return grant;
  }

  /// The platform has refused this token. Another send may have renewed it meanwhile.
  void forget(const std::string& token) {
    const std::lock_guard lock(mutex_);
    if (grant_.token == token) expiry_ = game::Instant::min();
  }

 private:
  static constexpr std::chrono::seconds refusal_lifetime{10};

  const std::function<awaitable<Grant>()> request_;
  const service::Clock clock_;
  std::mutex mutex_;
  Grant grant_;
  game::Instant expiry_ = game::Instant::min();
};

}  // namespace bot24::platforms::kit
