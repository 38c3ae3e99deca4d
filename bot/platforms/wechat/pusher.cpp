#include "bot/platforms/wechat/pusher.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/json.hpp>

#include "bot/platforms/kit/api_call.hpp"
#include "bot/platforms/kit/json_view.hpp"

namespace bot24::platforms::wechat {
namespace {

namespace json = boost::json;
using kit::JsonView;
using service::Delivery;
using Grant = kit::AccessToken::Grant;
using Result = Delivery::Result;

// WeChat starts to give out the next token five minutes before the last one ends.
constexpr std::int64_t token_margin_seconds = 120;
constexpr std::int64_t max_token_seconds = 7200;
constexpr std::size_t max_quoted_bytes = 120;
constexpr std::int64_t account_may_not_push = 48001;

std::int64_t code_of(const json::value& body) { return JsonView(body)["errcode"].number(); }

bool is_bad_token(std::int64_t code) { return code == 40001 || code == 40014 || code == 42001; }

/// The start of `errmsg`, which names the address that WeChat saw. Its end differs on every call.
std::string refused_address(const json::value& body) {
  const auto message = JsonView(body)["errmsg"].text();
  return message.substr(0, std::min(message.find_first_of(",\r\n"), max_quoted_bytes));
}

Delivery retry(std::string cause) { return {Result::retry, std::move(cause)}; }

Delivery judge(std::int64_t code, const json::value& body) {
  const auto as = [code](Result result, std::string_view cause) {
    return Delivery{result, fmt::format("{} (WeChat error {})", cause, code)};
  };
  if (is_bad_token(code)) {
    return as(Result::retry, "no access token works: check wechat.app_id and wechat.app_secret");
  }
  switch (code) {
    case 0: return {};
    case -1: return as(Result::retry, "WeChat is busy");
    case 45009:
    case 45011: return as(Result::retry, "the account is over a rate limit");
    case 45015: return as(Result::hold, "a reader has not written for 48 hours");
    case 45047: return as(Result::hold, "a reader has had all the pushes that WeChat allows");
    case account_may_not_push: return as(Result::hold, "only a verified account may push");
    case 40013: return as(Result::hold, "wechat.app_id is not an account's AppID");
    case 40125: return as(Result::hold, "wechat.app_secret is not the account's AppSecret");
    case 40164:
      return as(Result::hold, "add this server's address to the account's IP allow list: " +
                                  refused_address(body));
    case 40003:
    case 43004: return as(Result::gone, "a reader no longer follows the account");
    default: return as(Result::hold, "the call was refused");
  }
}

}  // namespace

struct Pusher::ApiResult {
  /// `sent` if the call worked.
  Delivery delivery;
  json::value body;
};

awaitable<Finding> Pusher::check_credentials() {
  const auto grant = co_await request_token();
  if (grant.token.empty()) co_return Finding{false, grant.failure.cause};
  co_return Finding{true, "wechat.app_id and wechat.app_secret get an access token"};
}

service::Reach Pusher::reach() const {
  return account_may_push_ ? service::Reach::sometimes : service::Reach::never;
}

awaitable<Delivery> Pusher::send(std::string reader, std::string content) {
  if (!account_may_push_) co_return judge(account_may_not_push, {});
  json::object message{{"touser", reader}, {"msgtype", "text"}};
  message["text"].emplace_object()["content"] = content;
  for (bool renewed = false;; renewed = true) {
    const auto grant = co_await token_.get();
    if (grant.token.empty()) co_return grant.failure;
    auto target = "/cgi-bin/message/custom/send?access_token=" + net::url_encode(grant.token);
    const auto result = co_await call(std::move(target), message);
    const bool token_failed = is_bad_token(code_of(result.body));
    if (token_failed) token_.forget(grant.token);
    if (renewed || !token_failed) co_return result.delivery;
  }
}

awaitable<Pusher::ApiResult> Pusher::call(std::string target, json::object body) {
  auto request = net::json_post(account_.api_url + target, body);
  const bool is_message = body.contains("touser");
  request.repeatable = !is_message;
  const auto response = co_await kit::call_api(client_, "wechat.api_url", std::move(request));
  if (is_message && response.unanswered) co_return ApiResult{{Result::unknown, response.fault}};
  if (!response.ok()) co_return ApiResult{retry(response.fault)};
  const auto answer = kit::parse_json(response.body);
  if (!answer.is_object()) co_return ApiResult{retry("the API's answer is not a JSON object")};
  if (code_of(answer) == account_may_not_push) account_may_push_ = false;
  co_return ApiResult{judge(code_of(answer), answer), answer};
}

awaitable<Grant> Pusher::request_token() {
  json::object body{{"grant_type", "client_credential"},
                    {"appid", account_.app_id},
                    {"secret", account_.app_secret}};
  // Unlike /cgi-bin/token, it cancels no token that another process holds.
  const auto result = co_await call("/cgi-bin/stable_token", std::move(body));
  if (result.delivery.result != Result::sent) co_return Grant{.failure = result.delivery};
  const auto token = JsonView(result.body)["access_token"].text();
  if (token.empty()) co_return Grant{.failure = retry("the API's answer has no access token")};
  const auto seconds =
      std::clamp<std::int64_t>(JsonView(result.body)["expires_in"].number(), 0, max_token_seconds);
  co_return Grant{token, std::chrono::seconds(seconds - token_margin_seconds)};
}

}  // namespace bot24::platforms::wechat
