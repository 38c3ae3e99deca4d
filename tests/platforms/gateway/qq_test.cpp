#include "bot/platforms/qq/reply_windows.hpp"
#include "tests/platforms/conformance/findings.hpp"
#include "tests/platforms/gateway/qq_channel.hpp"
#include "tests/support/log_lines.hpp"

namespace bot24::test {

using namespace std::chrono_literals;

TEST_CASE("a timeout is one more reply to the last message, while its window is open") {
  QQChannel qq;
  qq.takes_pushes = false;
  const auto dealt = qq.ask(ann, Place::group, "开始");
  CHECK_THAT(dealt.text, has("作答时请 @我"));
  qq.bot().advance(90s);
  const auto timeout = qq.hear();
  CHECK(timeout["msg_id"].text() == dealt["msg_id"].text());
  CHECK(std::pair{dealt["msg_seq"].number(), timeout["msg_seq"].number()} == std::pair{1L, 3L});
  CHECK(qq.pictures == 1);
  CHECK(qq.refusals == 0);
}

namespace {

JsonView button(const Heard& heard, std::size_t place) {
  return heard["keyboard"]["content"]["rows"].items().at(0)["buttons"].items().at(place);
}

}  // namespace

TEST_CASE("a hand comes with buttons and then its picture, and a tap needs no mention") {
  QQChannel qq;
  const auto dealt = qq.ask(bo, Place::group, "开始");
  CHECK(dealt["msg_type"].number() == 2);
  CHECK(button(dealt, 0)["render_data"]["label"].text() == "作答");
  CHECK(button(dealt, 0)["action"]["type"].number() == 2);
  const auto upload = json::parse(qq.api.requests("/v2/groups/1001/files", 1).at(0).body);
  CHECK(JsonView(upload)["file_data"].text().starts_with("iVBORw0KGgo"));

  qq.tap(bo, button(dealt, 1)["action"]["data"].text());
  const auto hint = qq.hear();
  CHECK_THAT(hint.text, has("💡"));
  CHECK(hint["event_id"].text().starts_with("event"));
  CHECK(qq.pictures == 1);

  qq.tap(bo, "/订阅");
  CHECK_THAT(qq.hear().text, has("只有管理员"));
  qq.ask(ann, Place::group, "1 1 1 1");
  qq.tap(ann, "/订阅");
  CHECK_THAT(qq.hear().text, has("🔔"));
}

TEST_CASE("a bot that may not take taps has buttons that fill in their commands") {
  QQChannel qq({}, false);
  qq.bot().advance_until([&] { return qq.gateway.identifies == 2; });
  CHECK(button(qq.ask(ann, Place::direct, "开始"), 0)["action"]["type"].number() == 2);
}

TEST_CASE("refused buttons and a refused picture leave the text") {
  const LogLines log;
  QQChannel qq;
  qq.api.once("/v2/users/1001/messages", QQChannel::error(40034029));
  qq.api.once("/v2/users/1001/files", QQChannel::error(850026));
  const auto dealt = qq.ask(ann, Place::direct, "play");
  CHECK_THAT(dealt["content"].text(), has("👉 hint"));
  qq.ask(ann, Place::direct, "hint");
  CHECK(qq.pictures == 0);
  CHECK(log.count("so its text goes alone") == 2);
}

TEST_CASE("a group's daily puzzle leads to the page, and a direct answer gets a receipt") {
  QQChannel qq(Settings{{"server.public_url", "https://example.com"}});
  qq.takes_links = true;
  const auto post = qq.ask(ann, Place::group, "每日一题");
  CHECK(button(post, 0)["action"]["type"].number() == 0);
  CHECK(button(post, 0)["action"]["data"].text() == "https://example.com/?daily");
  const auto solved = qq.ask(bo, Place::direct, qq.answer_to(post));
  const auto share_line = solved.text.substr(solved.text.rfind('\n') + 1);
  CHECK_THAT(qq.ask({2002, "Bo"}, Place::group, share_line).text, has("Bo") && has("打卡成功"));
}

TEST_CASE("a push that is refused comes with the next reply") {
  QQChannel qq;
  qq.takes_pushes = false;
  CHECK_THAT(qq.ask(ann, Place::group, "subscribe 11:00").text, has("unprompted"));
  qq.bot().advance(1h);
  qq.bot().send_due();
  CHECK(qq.refusals == 1);
  CHECK_THAT(qq.ask(bo, Place::group, "1 4 5 6").text, has("= 24") && has("Daily puzzle"));
}

TEST_CASE("a link that is refused goes as plain text, with the rest of its message") {
  const LogLines log;
  QQChannel qq(Settings{{"server.public_url", "https://example.com"}});
  qq.api.once("/v2/groups/1001/messages", QQChannel::error(GENERATE(304003, 40034028, 40054010)));
  CHECK_THAT(qq.ask(ann, Place::group, "room").text,
             has("Your room is ready") && has("example．com"));
  CHECK(json::parse(qq.api.requests("/v2/groups/1001/messages").at(1).body).at("msg_seq") == 1);
  CHECK(log.count("register server.public_url") == 1);
}

TEST_CASE("a reply whose answer was lost keeps its number, and so comes once") {
  QQChannel qq;
  qq.loses_answer = true;
  qq.ask(ann, Place::group, "1 1 1 1");
  qq.bot().advance_until([&] { return qq.refusals == 1; });
  CHECK_THAT(qq.ask(ann, Place::group, "1 4 5 6").text, has("1 4 5 6") && !has("1 1 1 1"));
}

TEST_CASE("a push that is refused for its text takes no later reply with it") {
  QQChannel qq;
  qq.ask(ann, Place::group, "subscribe 11:00");
  // With its buttons, and then without.
  for (int tries = 0; tries < 2; ++tries)
    qq.api.once("/v2/groups/1001/messages", QQChannel::error(40034006));
  qq.bot().advance(1h);
  qq.bot().send_due();
  CHECK_THAT(qq.ask(bo, Place::group, "1 4 5 6").text, has("= 24") && !has("Daily puzzle"));
}

TEST_CASE("a push that a chat does not take now comes with its next reply") {
  QQChannel qq;
  qq.ask(ann, Place::group, "subscribe 11:00");
  qq.api.once("/v2/groups/1001/messages", QQChannel::error(GENERATE(40054013, 40034102, 40054002)));
  qq.bot().advance(1h);
  qq.bot().send_due();
  CHECK(qq.api.requests("/v2/groups/1001/messages").size() == 2);
  CHECK_THAT(qq.ask(bo, Place::group, "1 4 5 6").text, has("= 24") && has("Daily puzzle"));
}

TEST_CASE("a chat that the bot is no longer in loses its subscription") {
  QQChannel qq;
  qq.ask(ann, Place::direct, "subscribe 11:00");
  qq.api.once("/v2/users/1001/messages", QQChannel::error(GENERATE(40054003, 40054004)));
  qq.bot().advance(1h);
  qq.bot().send_due();
  CHECK_THAT(qq.ask(ann, Place::direct, "unsubscribe").text, has("no subscription"));
}

TEST_CASE("a reply that meets a passing fault is sent again") {
  QQChannel qq;
  qq.api.once("/v2/users/1001/messages",
              QQChannel::error(GENERATE(40054006, 50055001, 50055002, 40054016, 11242)));
  qq.say(ann, Place::direct, "1 4 5 6");
  CHECK_THAT(qq.hear_later().text, has("= 24"));
}

TEST_CASE("a reply whose window QQ has closed goes as a push") {
  QQChannel qq;
  const int code = GENERATE(304103, 304026, 304027, 40034024, 40034025, 40034026, 40034027);
  qq.api.once("/v2/groups/1001/messages", QQChannel::error(code));
  CHECK_FALSE(qq.ask(ann, Place::group, "1 4 5 6")["msg_id"].exists());
}

TEST_CASE("a message that QQ reviews first counts as sent") {
  const LogLines log;
  QQChannel qq;
  qq.api.once("/v2/users/1001/messages", QQChannel::error(304024, 202));
  qq.say(ann, Place::direct, "1 1 1 1");
  qq.api.requests("/v2/users/1001/messages", 1);
  CHECK_THAT(qq.ask(ann, Place::direct, "1 4 5 6").text, !has("1 1 1 1"));
  CHECK(log.count("was not delivered") == 0);
}

TEST_CASE("a stale token is renewed, though the token call fails at first") {
  const LogLines log;
  QQChannel qq;
  qq.ask(ann, Place::direct, "1 1 1 1");
  qq.api.once("/v2/users/1001/messages", QQChannel::error(11244, GENERATE(400, 401)));
  qq.api.once("/token", QQChannel::error(GENERATE(100001, 100002), 200));
  qq.say(ann, Place::direct, "1 4 5 6");
  CHECK_THAT(qq.hear_later().text, has("1 4 5 6"));
  CHECK(qq.api.requests("/token").size() == 3);
  CHECK(log.count("qq.secret is refused") == 0);
}

TEST_CASE("an address that is not on the allowlist is named, and costs no token") {
  const LogLines log;
  QQChannel qq;
  const auto refusal = json_answer(R"({"code":11298,"err_code":40023002})", 401);
  qq.api.once("/v2/users/1001/messages", refusal);
  qq.say(ann, Place::direct, "1 4 5 6");
  CHECK_THAT(qq.hear_later().text, has("= 24"));
  CHECK(log.count("not on the IP allowlist of QQ's console (QQ error 11298)") == 1);
  CHECK(qq.api.requests("/token").size() == 1);
  qq.api.on("/gateway", refusal);
  CHECK_THAT(findings_with(qq.credentials()), has("wrong: ") && has("IP allowlist"));
}

TEST_CASE("a number that was used before a restart is passed over") {
  QQChannel qq;
  qq.api.once("/v2/groups/1001/messages", json_answer(R"({"err_code":40054005})", 400));
  CHECK(qq.ask(ann, Place::group, "1 4 5 6")["msg_seq"].number() == 2);
}

TEST_CASE("after five replies to one message, the bot speaks first") {
  platforms::qq::ReplyWindows windows({5min, 60min});
  const game::Chat group{"qq", "group:1", true};
  const game::Instant now = RunningBot::start_time;
  windows.open(group, "old", now);
  windows.open(group, "new", now + 1min);
  CHECK(windows.take(group, "old", now + 1min)->token == "old");
  for (int number = 1; number <= 5; ++number)
    CHECK(windows.take(group, {}, now + 5min)->number == number);
  CHECK_FALSE(windows.take(group, {}, now + 5min));
}

TEST_CASE("it greets a group that adds it, and stops pushing to one that removes it") {
  QQChannel qq;
  qq.gateway.offer("GROUP_ADD_ROBOT", {{"group_openid", QQChannel::group_id}});
  CHECK(qq.hear()["event_id"].text() == "event2");
  qq.ask(ann, Place::group, "订阅");
  qq.gateway.offer("GROUP_DEL_ROBOT", {{"group_openid", QQChannel::group_id}});
  CHECK_THAT(qq.ask(ann, Place::group, "unsubscribe").text, has("no subscription"));
}

TEST_CASE("daily pushes keep to their own pace, and replies do not wait for it") {
  QQChannel qq(Settings{{"qq.daily_interval_ms", "30000"}});
  for (const auto& reader : {ann, bo}) qq.ask(reader, Place::direct, "subscribe 11:00");
  qq.bot().advance(1h);
  const auto began = qq.bot().now();
  CHECK_THAT(qq.hear().text, has("Daily puzzle"));
  CHECK_THAT(qq.ask(ann, Place::group, "1 1 1 1").text, has("1 1 1 1") && !has("Daily puzzle"));
  CHECK_THAT(qq.hear_later().text, has("Daily puzzle"));
  CHECK(qq.bot().now() - began >= 30s);
}

TEST_CASE("a wrong secret and a missing intent each get one line") {
  const LogLines log;
  QQChannel qq(Settings{{"qq.buttons", "false"}});
  qq.ask(ann, Place::direct, "1 1 1 1");
  qq.gateway.send({{"op", 9}, {"d", false}});
  qq.gateway.close(4014);
  qq.bot().advance_until([&] { return log.count("may not take group and direct") == 1; }, 0s);

  auto settings = qq.credentials();
  CHECK_THAT(findings_with(settings), has("ok: qq.app_id and qq.secret are accepted"));
  QQChannel refused(Settings{{"qq.secret", "wrong-secret"}});
  refused.bot().advance_until([&] { return log.count("qq.secret is refused") == 1; }, 0s);
  CHECK(log.count("wrong-secret") == 0);
}

}  // namespace bot24::test
