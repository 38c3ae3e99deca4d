#pragma once

#include <boost/json/value.hpp>
#include <string>

#include "bot/net/client.hpp"
#include "bot/platforms/kit/access_token.hpp"
#include "bot/platforms/platform.hpp"

namespace bot24::platforms::wechat {

/// WeChat's error for a call that this kind of account may not make.
inline constexpr std::int64_t not_allowed = 48001;

struct Account {
  std::string app_id;
  std::string app_secret;
  std::string api_url;
  std::string proxy;
};

Account read_account(service::Config& config);

struct ApiResult {
  /// `sent` if the call worked.
  service::Delivery delivery;
  boost::json::value body;

  bool ok() const { return delivery.result == service::Delivery::Result::sent; }
  /// WeChat's `errcode`, or 0.
  std::int64_t code() const;
};

/// An account's calls below `/cgi-bin/`. Called from any thread.
class Api {
 public:
  /// Only `call` reads the clock.
  Api(net::Client& client, Account account, service::Clock clock)
      : client_(client),
        account_(std::move(account)),
        token_([this] { return request_token(); }, std::move(clock)) {}

  /// Asks for an access token, which shows whether the credentials and the allow list are right.
  awaitable<ApiResult> try_credentials();
  /// With an access token. It is a GET if the body is null.
  awaitable<ApiResult> call(std::string path, boost::json::value body = {});

 private:
  awaitable<ApiResult> fetch(std::string target, boost::json::value body);
  awaitable<kit::AccessToken::Grant> request_token();

  net::Client& client_;
  const Account account_;
  kit::AccessToken token_;
};

}  // namespace bot24::platforms::wechat
