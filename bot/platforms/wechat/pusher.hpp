#pragma once

#include <atomic>
#include <boost/json/object.hpp>
#include <string>

#include "bot/net/client.hpp"
#include "bot/platforms/kit/access_token.hpp"
#include "bot/platforms/platform.hpp"

namespace bot24::platforms::wechat {

struct Account {
  std::string app_id;
  std::string app_secret;
  std::string api_url;
};

/// Speaks first, through the customer-service API.
class Pusher {
 public:
  /// Only `send` reads the clock.
  Pusher(net::Client& client, Account account, service::Clock clock)
      : client_(client),
        account_(std::move(account)),
        token_([this] { return request_token(); }, std::move(clock)) {}

  awaitable<Finding> check_credentials();

  service::Reach reach() const;
  awaitable<service::Delivery> send(std::string reader, std::string content);

 private:
  struct ApiResult;

  awaitable<ApiResult> call(std::string target, boost::json::object body);
  awaitable<kit::AccessToken::Grant> request_token();

  net::Client& client_;
  const Account account_;
  kit::AccessToken token_;
  std::atomic<bool> account_may_push_ = true;
};

}  // namespace bot24::platforms::wechat
