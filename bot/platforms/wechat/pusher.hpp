#pragma once

#include <atomic>
#include <boost/json.hpp>

#include "bot/platforms/wechat/api.hpp"

namespace bot24::platforms::wechat {

/// Speaks first, through the customer-service API.
class Pusher {
 public:
  Pusher(net::Client& client, Account account, service::Clock clock)
      : api_(client, std::move(account), std::move(clock)) {}

  awaitable<Finding> check_credentials() {
    const auto result = co_await api_.try_credentials();
    if (!result.ok()) co_return Finding{false, result.delivery.cause};
    co_return Finding{true, "wechat.app_id and wechat.app_secret get an access token"};
  }

  service::Reach reach() const {
    return account_may_push_ ? service::Reach::sometimes : service::Reach::never;
  }

  awaitable<service::Delivery> send(std::string reader, std::string content) {
    if (account_may_push_) {
      boost::json::object message{{"touser", reader}, {"msgtype", "text"}};
      message["text"].emplace_object()["content"] = content;
      auto sending = api_.call("message/custom/send", std::move(message));
      const auto result = co_await std::move(sending);
      if (result.code() != not_allowed) co_return result.delivery;
      account_may_push_ = false;
    }
    co_return service::Delivery{.result = service::Delivery::Result::hold,
                                .cause = "only a verified account may push (WeChat error 48001)",
                                .remedy = service::Remedy::none};
  }

 private:
  Api api_;
  std::atomic<bool> account_may_push_ = true;
};

}  // namespace bot24::platforms::wechat
