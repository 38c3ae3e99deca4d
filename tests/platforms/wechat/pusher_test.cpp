#include "bot/platforms/wechat/pusher.hpp"

#include "tests/platforms/wechat/account.hpp"
#include "tests/support/io_threads.hpp"
#include "tests/support/stand_in.hpp"

namespace bot24::test {
namespace {

using namespace std::chrono_literals;
using Result = service::Delivery::Result;

const std::string token_path = "/cgi-bin/stable_token";
const std::string send_path = "/cgi-bin/message/custom/send";

net::Response error(int code, const std::string& message = "no") {
  return json_answer(fmt::format(R"({{"errcode":{},"errmsg":"{}"}})", code, message));
}

/// WeChat's API, which grants the tokens `t&1`, `t&2` and so on.
struct Api : StandIn {
  Api() {
    on(token_path, [granted = std::make_shared<std::atomic<int>>()](const net::Request&) {
      return json_answer(fmt::format(R"({{"access_token":"t&{}","expires_in":7200}})", ++*granted));
    });
    on(send_path, error(0, "ok"));
  }

  Settings settings() const {
    return {{"wechat.app_id", "wx24"}, {"wechat.app_secret", "hush"}, {"wechat.api_url", url()}};
  }
};

/// A pusher whose pushes the test makes itself.
struct Pushing {
  service::Delivery push() { return io.wait(pusher.send("ann", "时间到")); }

  Api api;
  game::Instant now;
  net::Client client;
  wechat::Pusher pusher{client, {"wx24", "hush", api.url()}, [this] { return now; }};
  IoThreads io;
};

void start_timed_round(Account& account) {
  account.says("设置 限时 30");
  account.says("开始 3 3 8 8");
}

}  // namespace

TEST_CASE("pushes share a token until it is about to end") {
  Pushing wechat;
  CHECK(wechat.push().result == Result::sent);
  wechat.now += 1h;
  wechat.push();
  wechat.now += 59min;
  wechat.push();

  CHECK(wechat.api.requests(token_path).at(0).body ==
        R"({"grant_type":"client_credential","appid":"wx24","secret":"hush"})");
  const auto sent = wechat.api.requests(send_path);
  CHECK(sent.at(0).body == R"({"touser":"ann","msgtype":"text","text":{"content":"时间到"}})");
  CHECK(sent.at(1).query.get("access_token") == "t&1");
  CHECK(sent.at(2).query.get("access_token") == "t&2");
}

TEST_CASE("a bad token is renewed, once for each push") {
  Pushing wechat;
  const int code = GENERATE(40001, 40014, 42001);
  wechat.api.once(send_path, error(code));
  CHECK(wechat.push().result == Result::sent);
  CHECK(wechat.api.requests(send_path).at(1).query.get("access_token") == "t&2");

  wechat.api.on(send_path, error(code));
  CHECK(wechat.push().result == Result::retry);
  CHECK(wechat.api.requests(send_path).size() == 4);
}

TEST_CASE("a refused secret is not tried again for ten seconds, but a busy WeChat is") {
  Pushing wechat;
  wechat.api.once(token_path, error(-1));
  CHECK(wechat.push().result == Result::retry);
  wechat.api.once(token_path, error(40125));
  for (int push = 0; push < 2; ++push) CHECK_THAT(wechat.push().cause, has("wechat.app_secret"));
  CHECK(wechat.api.requests(token_path).size() == 2);
  wechat.now += 10s;
  CHECK(wechat.push().result == Result::sent);
}

TEST_CASE("each failure has its consequence, and a cause without secrets") {
  const std::vector<std::pair<StandIn::Answer, Result>> cases{
      {error(-1), Result::retry},
      {error(45009), Result::retry},
      {error(45011), Result::retry},
      {error(45015), Result::hold},
      {error(45047), Result::hold},
      {error(40164), Result::hold},
      {error(12345), Result::hold},
      {error(40003), Result::gone},
      {error(43004), Result::gone},
      {json_answer("{}", 502), Result::retry},
      {json_answer("<html>"), Result::retry},
      {std::nullopt, Result::unknown}};
  Pushing wechat;
  for (const auto& [answer, result] : cases) {
    wechat.api.on(send_path, answer);
    const auto delivery = wechat.push();
    INFO(delivery.cause);
    CHECK(delivery.result == result);
    CHECK_FALSE(delivery.cause.empty());
    CHECK_THAT(delivery.cause, !has("hush") && !has("access_token"));
  }
  CHECK(wechat.pusher.reach() == service::Reach::sometimes);
}

TEST_CASE("an account that may not push stops trying") {
  Pushing wechat;
  wechat.api.once(send_path, error(48001));
  CHECK(wechat.push().result == Result::hold);
  CHECK(wechat.pusher.reach() == service::Reach::never);
  CHECK(wechat.push().result == Result::hold);
  CHECK(wechat.api.requests(send_path).size() == 1);
}

TEST_CASE("a round's timeout is pushed to its reader") {
  Api api;
  Account account(api.settings());
  start_timed_round(account);
  account.advance(31s);
  CHECK_THAT(api.requests(send_path, 1)[0].body,
             has(R"("touser":"ann")") && has("8 ÷ (3 − 8 ÷ 3)"));
}

TEST_CASE("without a secret, a timeout rides on the next reply") {
  Account account;
  start_timed_round(account);
  account.advance(31s);
  CHECK_THAT(account.says("1 4 5 6"), has("4 ÷ (1 − 5 ÷ 6)") && has("8 ÷ (3 − 8 ÷ 3)"));
}

TEST_CASE("the online check says what is wrong with the credentials") {
  Api api;
  service::Config config(fmt::format(
      "wechat = {{token='t', app_id='wx24', app_secret='hush', api_url='{}'}}", api.url()));
  const auto platform = wechat::configure(config);
  IoThreads io;
  CHECK(io.wait(platform->check_online()).at(0).ok);

  const std::vector<std::pair<StandIn::Answer, std::string>> cases{
      {error(40013), "wechat.app_id"},
      {error(40125), "wechat.app_secret"},
      {error(40164, "invalid ip 192.0.2.7, not in whitelist rid: 1"), "192.0.2.7 (WeChat"},
      {json_answer("{}"), "no access token"},
      {std::nullopt, "wechat.api_url"}};
  for (const auto& [answer, cause] : cases) {
    api.on(token_path, answer);
    const auto finding = io.wait(platform->check_online()).at(0);
    CHECK_FALSE(finding.ok);
    CHECK_THAT(finding.text, has(cause) && !has("hush"));
  }
}

}  // namespace bot24::test
