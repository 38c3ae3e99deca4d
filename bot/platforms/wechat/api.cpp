#include "bot/platforms/wechat/api.hpp"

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
using service::Remedy;
using Grant = kit::AccessToken::Grant;
using Result = Delivery::Result;

// WeChat starts to give out the next token five minutes before the last one ends.
constexpr std::int64_t token_margin_seconds = 120;
constexpr std::int64_t max_token_seconds = 7200;
constexpr std::size_t max_quoted_bytes = 120;

std::int64_t code_of(const json::value& body) { return JsonView(body)["errcode"].number(); }

bool is_bad_token(std::int64_t code) { return code == 40001 || code == 40014 || code == 42001; }

/// The start of `errmsg`, which names the address that WeChat saw. Its end differs on every call.
std::string refused_address(const json::value& body) {
  const auto message = JsonView(body)["errmsg"].text();
  return message.substr(0, std::min(message.find_first_of(",\r\n"), max_quoted_bytes));
}

Delivery retry(std::string cause) { return {Result::retry, std::move(cause)}; }

Delivery judge(const json::value& body) {
  const auto code = code_of(body);
  const auto as = [code](Result result, std::string_view cause, Remedy remedy = Remedy::read_log) {
    return Delivery{result, fmt::format("{} (WeChat error {})", cause, code), {}, remedy};
  };
  if (is_bad_token(code)) {
    return as(Result::retry, "no access token works: check wechat.app_id and wechat.app_secret",
              Remedy::copy_app_secret);
  }
  switch (code) {
    case 0: return {};
    case -1: return as(Result::retry, "WeChat is busy");
    case 45009:
    case 45011: return as(Result::retry, "the account is over a rate limit");
    case 45015: return as(Result::hold, "a reader has not written for 48 hours", Remedy::none);
    case 45047:
      return as(Result::hold, "a reader has had all the pushes that WeChat allows", Remedy::none);
    case not_allowed: return as(Result::hold, "only a verified account may do this", Remedy::none);
    case 40013:
      return as(Result::hold, "wechat.app_id is not an account's AppID", Remedy::copy_app_id);
    case 40125:
      return as(Result::hold, "wechat.app_secret is not the account's AppSecret",
                Remedy::copy_app_secret);
    case 40164:
      return as(
          Result::hold,
          "add this server's address to the account's IP allow list: " + refused_address(body),
          Remedy::allow_address);
    case 40003:
    case 43004: return as(Result::gone, "a reader no longer follows the account");
    default: return as(Result::hold, "the call was refused");
  }
}

}  // namespace

Account read_account(service::Config& config) {
  return {.app_id = config.text("wechat.app_id"),
          .app_secret = config.text("wechat.app_secret"),
          .api_url = config.url("wechat.api_url", "https://api.weixin.qq.com"),
          .proxy = config.url("wechat.proxy", "", {"http"})};
}

std::int64_t ApiResult::code() const { return code_of(body); }

awaitable<ApiResult> Api::try_credentials() {
  json::object body{{"grant_type", "client_credential"},
                    {"appid", account_.app_id},
                    {"secret", account_.app_secret}};
  // Unlike /cgi-bin/token, it cancels no token that another process holds.
  auto result = co_await fetch("stable_token", std::move(body));
  if (result.ok() && JsonView(result.body)["access_token"].text().empty())
    result.delivery = retry("the API's answer has no access token");
  co_return result;
}

awaitable<ApiResult> Api::call(std::string path, json::value body) {
  for (bool renewed = false;; renewed = true) {
    const auto grant = co_await token_.get();
    if (grant.token.empty()) co_return ApiResult{grant.failure};
    auto target = fmt::format("{}?access_token={}", path, net::url_encode(grant.token));
    auto result = co_await fetch(std::move(target), body);
    const bool token_failed = is_bad_token(result.code());
    if (token_failed) token_.forget(grant.token);
    if (renewed || !token_failed) co_return result;
  }
}

awaitable<ApiResult> Api::fetch(std::string target, json::value body) {
  const auto url = account_.api_url + "/cgi-bin/" + target;
  auto request = body.is_null() ? net::Call{.url = url} : net::json_post(url, body);
  const bool is_message = JsonView(body)["touser"].exists();
  request.repeatable = !is_message;
  const auto response = co_await kit::call_api(client_, "wechat.api_url", std::move(request));
  if (is_message && response.unanswered) co_return ApiResult{{Result::unknown, response.fault}};
  if (!response.ok()) co_return ApiResult{retry(response.fault)};
  const auto answer = kit::parse_json(response.body);
  if (!answer.is_object()) co_return ApiResult{retry("the API's answer is not a JSON object")};
  co_return ApiResult{judge(answer), answer};
}

awaitable<Grant> Api::request_token() {
  const auto result = co_await try_credentials();
  if (!result.ok()) co_return Grant{.failure = result.delivery};
  const JsonView granted(result.body);
  const auto seconds =
      std::clamp<std::int64_t>(granted["expires_in"].number(), 0, max_token_seconds);
  co_return Grant{granted["access_token"].text(),
                  std::chrono::seconds(seconds - token_margin_seconds)};
}

}  // namespace bot24::platforms::wechat
