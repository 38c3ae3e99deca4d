#pragma once

#include <atomic>
#include <boost/json/object.hpp>
#include <functional>
#include <mutex>
#include <string>

#include "bot/net/client.hpp"
#include "bot/platforms/platform.hpp"

namespace bot24::platforms::wechat {

struct Account {
  std::string app_id;
  std::string app_secret;
  std::string api_url;
  std::string proxy;
};

/// Speaks first, through the customer-service API.
class Pusher final : public service::Sender {
 public:
  using Clock = std::function<game::Instant()>;

  /// Only `send` reads the clock.
  Pusher(Account account, bool links, Clock clock);

  awaitable<Finding> check_credentials();

  service::Reach reach() const override;
  service::Pace pace() const override { return {.at_once = 32}; }
  awaitable<service::Delivery> send(service::Push push) override;

 private:
  struct Answer {
    std::int64_t code = 0;
    boost::json::value body;
  };

  /// These three throw net::CallError when no answer of WeChat's comes.
  awaitable<Answer> call(std::string target, boost::json::object body);
  awaitable<Answer> request_token();
  awaitable<Answer> send_once(boost::json::object message);

  /// The error of a grant that WeChat refused a moment ago, or 0.
  std::int64_t recent_refusal();
  void keep_refusal(std::int64_t code);

  std::string kept_token();
  void keep_token(const Answer& grant);
  void forget_token(const std::string& token);

  const Account account_;
  const bool links_;
  const Clock clock_;
  net::Client client_;
  std::atomic<bool> account_may_push_ = true;

  std::mutex mutex_;
  std::string token_;
  game::Instant token_expiry_;
  std::int64_t refusal_ = 0;
  game::Instant refusal_expiry_;
};

}  // namespace bot24::platforms::wechat
