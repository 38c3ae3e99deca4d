#include "bot/platforms/wechat/pusher.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/json.hpp>

#include "bot/platforms/relay/json_view.hpp"
#include "bot/platforms/wechat/content.hpp"

namespace bot24::platforms::wechat {
namespace {

namespace json = boost::json;
using relay::JsonView;
using service::Delivery;
using Result = Delivery::Result;

// WeChat starts to give out the next token five minutes before the last one ends.
constexpr std::int64_t token_margin_seconds = 120;
constexpr std::int64_t max_token_seconds = 7200;
constexpr std::size_t max_quoted_bytes = 120;
constexpr std::int64_t account_may_not_push = 48001;

bool is_bad_token(std::int64_t code) { return code == 40001 || code == 40014 || code == 42001; }

/// The start of `errmsg`, which names the address that WeChat saw. Its end differs on every call.
std::string refused_address(const json::value& body) {
  const auto message = JsonView(body)["errmsg"].text();
  return message.substr(0, std::min(message.find_first_of(",\r\n"), max_quoted_bytes));
}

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

Pusher::Pusher(Account account, bool links, Clock clock)
    : account_(std::move(account)),
      links_(links),
      clock_(std::move(clock)),
      client_(account_.proxy) {}

awaitable<Finding> Pusher::check_credentials() {
  Finding finding;
  try {
    const auto grant = co_await request_token();
    finding.ok = grant.code == 0;
    finding.text = finding.ok ? "wechat.app_id and wechat.app_secret get an access token"
                              : judge(grant.code, grant.body).cause;
  } catch (const net::CallError& error) {
    finding.text = fmt::format("check wechat.api_url and wechat.proxy: {}", error.what());
  }
  co_return finding;
}

service::Reach Pusher::reach() const {
  return account_may_push_ ? service::Reach::sometimes : service::Reach::never;
}

awaitable<Delivery> Pusher::send(service::Push push) {
  if (!account_may_push_) co_return judge(account_may_not_push, {});
  json::object message{{"touser", push.chat.id}, {"msgtype", "text"}};
  message["text"].emplace_object()["content"] = to_content(push.replies, links_);
  try {
    auto answer = co_await send_once(message);
    if (is_bad_token(answer.code)) answer = co_await send_once(message);
    if (answer.code == account_may_not_push) account_may_push_ = false;
    co_return judge(answer.code, answer.body);
  } catch (const net::CallError& error) {
    co_return Delivery{Result::retry, error.what()};
  }
}

awaitable<Pusher::Answer> Pusher::call(std::string target, json::object body) {
  auto request = net::json_post(account_.api_url + target, body);
  const auto response = co_await client_.fetch(std::move(request));
  if (!response.ok()) throw net::CallError(fmt::format("the API gave status {}", response.status));
  Answer answer;
  answer.body = relay::parse_json(response.body);
  if (!answer.body.is_object()) throw net::CallError("the API's answer is not a JSON object");
  answer.code = JsonView(answer.body)["errcode"].number();
  co_return answer;
}

awaitable<Pusher::Answer> Pusher::request_token() {
  json::object body{{"grant_type", "client_credential"},
                    {"appid", account_.app_id},
                    {"secret", account_.app_secret}};
  // Unlike /cgi-bin/token, it cancels no token that another process holds.
  auto grant = co_await call("/cgi-bin/stable_token", std::move(body));
  if (grant.code == 0 && JsonView(grant.body)["access_token"].text().empty()) {
    throw net::CallError("the API's answer has no access token");
  }
  co_return grant;
}

awaitable<Pusher::Answer> Pusher::send_once(json::object message) {
  auto token = kept_token();
  if (token.empty()) {
    Answer grant;
    grant.code = recent_refusal();
    if (grant.code != 0) co_return grant;
    grant = co_await request_token();
    if (grant.code != 0) {
      if (judge(grant.code, grant.body).result == Result::hold) keep_refusal(grant.code);
      co_return grant;
    }
    keep_token(grant);
    token = JsonView(grant.body)["access_token"].text();
  }
  auto target = "/cgi-bin/message/custom/send?access_token=" + net::url_encode(token);
  auto answer = co_await call(std::move(target), std::move(message));
  if (is_bad_token(answer.code)) forget_token(token);
  co_return answer;
}

std::int64_t Pusher::recent_refusal() {
  const std::lock_guard lock(mutex_);
  return clock_() < refusal_expiry_ ? refusal_ : 0;
}

void Pusher::keep_refusal(std::int64_t code) {
  const std::lock_guard lock(mutex_);
  refusal_ = code;
  // Or a wrong secret would cost one call for every subscriber.
  refusal_expiry_ = clock_() + std::chrono::seconds{10};
}

std::string Pusher::kept_token() {
  const std::lock_guard lock(mutex_);
  return clock_() < token_expiry_ ? token_ : "";
}

void Pusher::keep_token(const Answer& grant) {
  const auto seconds =
      std::clamp<std::int64_t>(JsonView(grant.body)["expires_in"].number(), 0, max_token_seconds);
  const std::lock_guard lock(mutex_);
  token_ = JsonView(grant.body)["access_token"].text();
  token_expiry_ = clock_() + std::chrono::seconds(seconds - token_margin_seconds);
}

void Pusher::forget_token(const std::string& token) {
  const std::lock_guard lock(mutex_);
  // Another send may have renewed it meanwhile.
  if (token_ == token) token_.clear();
}

}  // namespace bot24::platforms::wechat
