#include "bot/platforms/kit/chat_id.hpp"
#include "tests/platforms/conformance/findings.hpp"
#include "tests/platforms/onebot/channel.hpp"

namespace bot24::test {
namespace {

using namespace std::chrono_literals;
using OneBot = OneBotChannel;
using Transport = OneBot::Transport;

/// A chat's messages are answered in order, so an answer to anything earlier would come first.
void expect_silence(OneBot& qq) { CHECK_THAT(qq.ask(ann, Place::group, "/stats").text, has("📊")); }

Heard reply_to(OneBot& qq, json::value message) {
  qq.offer(qq.in_group(bo, std::move(message)));
  return qq.hear();
}

}  // namespace

TEST_CASE("both message formats are read, without the digits of their codes") {
  OneBot qq(GENERATE(Transport::socket, Transport::webhook));
  const auto segments = json::parse(R"([{"type":"reply","data":{"id":"9"}},
      {"type":"at","data":{"qq":2424}}, {"type":"text","data":{"text":"3 3"}},
      {"type":"face","data":{"id":"12"}}, {"type":"text","data":{"text":"8 8"}}])");
  CHECK_THAT(reply_to(qq, segments).text, has("3 3 8 8") && has("= 24"));
  CHECK_THAT(reply_to(qq, "[CQ:at,qq=2424,name=24] 1 4[CQ:face,id=12]5 6").text, has("1 4 5 6"));
  CHECK_THAT(reply_to(qq, "[CQ:at,qq=2424]").text, has("四个数"));

  qq.ask(ann, Place::group, "/play 3 3 8 8");
  CHECK_THAT(reply_to(qq, "[CQ:reply,id=5][CQ:at,qq=1001] 8/&#91;3-8/3&#93;").text, has("答对了"));
  CHECK_THAT(reply_to(qq, "/name &amp;#91;").text, has("&#91;"));
}

TEST_CASE("what is not for the bot gets no answer") {
  OneBot qq;
  for (const auto* text : {"[CQ:at,qq=7] 1 2 3", "[CQ:at,qq=7] /play", "[CQ:image,file=1 2 3 4]",
                           "[CQ:reply,id=-77][CQ:at,qq=2424] 好难啊", "[CQ:at,qq=2424"}) {
    qq.offer(qq.in_group(bo, text));
  }
  qq.say({OneBot::self_id, "Bot"}, Place::group, "/play");
  qq.offer({{"post_type", "meta_event"}, {"meta_event_type", "heartbeat"}});
  qq.offer({{"post_type", "message"}, {"message_type", "group"}, {"message", 7}});
  expect_silence(qq);
}

TEST_CASE("a reply to the bot's message addresses it") {
  OneBot qq;
  // The second goes out only once the first one's id is known.
  for (int count = 0; count < 2; ++count) qq.ask(ann, Place::group, "1 4 5 6");
  qq.offer(qq.in_group(bo, "[CQ:reply,id=5]play"));
  qq.offer(qq.in_group(bo, "[CQ:reply,id=-77]好难啊"));
  CHECK_THAT(reply_to(qq, "[CQ:reply,id=-77]top").text, has("Leaderboard"));
}

TEST_CASE("a group and a person with the same number are different chats") {
  OneBot qq;
  CHECK(qq.ask(ann, Place::group, "/play 3 3 8 8")["group_id"].number() == 1001);
  const auto direct = qq.ask(ann, Place::direct, "/play 1 4 5 6");
  CHECK(direct["user_id"].number() == 1001);
  CHECK_THAT(direct.text, has("1 4 5 6"));
}

TEST_CASE("a message number that comes round again is a new message") {
  OneBot qq;
  auto event = qq.in_group(bo, "1 4 5 6");
  qq.offer(event);
  qq.hear();
  event["time"] = 1'800'000'001;
  event["message"] = "3 3 8 8";
  qq.offer(event);
  CHECK_THAT(qq.hear().text, has("3 3 8 8"));
}

TEST_CASE("a group's card and roles count") {
  OneBot qq;
  CHECK_THAT(qq.ask(bo, Place::group, "/set level hard").text, has("Only an admin"));
  qq.ask(ann, Place::group, "/play 3 3 8 8");
  auto event = qq.in_group(bo, "8/(3-8/3)");
  event["sender"].as_object()["card"] = "阿波";
  qq.offer(event);
  CHECK_THAT(qq.hear().text, has("阿波") && has("👉 /"));
}

TEST_CASE("the operator chooses the chats that are served") {
  OneBot qq(Transport::webhook_without_api,
            {{"onebot.groups", "5,1001"}, {"onebot.direct", "false"}});
  auto elsewhere = qq.in_group(bo, "1 4 5 6");
  elsewhere["group_id"] = 6;
  qq.offer(elsewhere);
  qq.say(bo, Place::direct, "1 4 5 6");
  expect_silence(qq);
  CHECK_THAT(problems_with({{"onebot.groups", "5,friends"}}).at(0), has("onebot.groups"));
}

TEST_CASE("a new friend is welcomed, and a kick ends the subscription") {
  OneBot qq(GENERATE(Transport::socket, Transport::webhook));
  qq.offer({{"post_type", "notice"}, {"notice_type", "friend_add"}, {"user_id", bo.id}});
  CHECK_THAT(qq.hear().text, has("欢迎"));
  qq.ask(ann, Place::group, "/subscribe 07:00");
  qq.offer({{"post_type", "notice"},
            {"notice_type", "group_decrease"},
            {"self_id", OneBot::self_id},
            {"user_id", OneBot::self_id},
            {"group_id", OneBot::group_id}});
  CHECK_THAT(qq.ask(ann, Place::group, "/unsubscribe").text, has("no subscription"));
}

TEST_CASE("a hand comes with its picture, and without it when that is refused or off") {
  OneBot qq(GENERATE(Transport::socket, Transport::webhook));
  const auto round = qq.ask(ann, Place::group, "/play 3 3 8 8");
  CHECK_THAT(round["message"].items().at(0)["data"]["file"].text(), has("base64://iVBORw0KGgo"));
  CHECK_THAT(round.text, has("3 3 8 8"));
  qq.refuses_pictures = true;
  CHECK_THAT(qq.ask(bo, Place::direct, "/play 1 4 5 6").text, has("1 4 5 6"));

  OneBot plain(Transport::socket, {{"onebot.pictures", "false"}});
  CHECK(plain.ask(ann, Place::group, "/play")["message"].items().size() == 1);
}

TEST_CASE("a push waits for the socket, across a restart") {
  OneBot qq;
  qq.ask(ann, Place::group, "/play");
  qq.ask(ann, Place::group, "/stats");
  qq.disconnect();
  qq.bot().restart(5min);
  qq.connect();
  auto news = qq.hear_later();
  // The socket may have closed before its last answer, and delivery is at least once.
  if (news.text.find("⏰") == std::string::npos) news = qq.hear_later();
  CHECK_THAT(news.text, has("Time is up"));
}

TEST_CASE("a message that QQ keeps refusing waits for the next reply") {
  OneBot qq;
  qq.block(bo);
  qq.say(bo, Place::direct, "1 4 5 6");
  qq.bot().advance_until([&] { return qq.failures() == 6; }, 1s);
  qq.block(ann);
  const auto& store = qq.bot().store();
  qq.bot().advance_until([&] { return store.number("SELECT held FROM outbox") == 1; }, 0s);
  qq.say(bo, Place::direct, "3 3 8 8");
  CHECK_THAT(qq.hear().text, has("3 3 8 8") && has("1 4 5 6"));
}

TEST_CASE("a message that the implementation times out on is sent twice at most") {
  OneBot qq(GENERATE(Transport::socket, Transport::webhook));
  qq.times_out = true;
  CHECK_THAT(qq.ask(ann, Place::group, "/play 3 3 8 8").text, has("3 3 8 8"));
  CHECK_THAT(qq.hear_later().text, has("3 3 8 8"));
  qq.bot().send_due();
  CHECK(qq.bot().store().number("SELECT count(*) FROM outbox") == 0);
  qq.times_out = false;
  expect_silence(qq);
}

TEST_CASE("a mention from TIM, which names nobody, hides no command") {
  OneBot qq;
  qq.offer(qq.in_group(bo, "[CQ:at,qq=0] 好难啊"));
  CHECK_THAT(reply_to(qq, "[CQ:at,qq=0] /play 3 3 8 8").text, has("🎴"));
}

TEST_CASE("a group that is disbanded loses its subscription") {
  OneBot qq;
  qq.ask(ann, Place::group, "/subscribe 07:00");
  auto notice = json::parse(GENERATE(R"({"notice_type":"group_dismiss","user_id":1001})",
                                     R"({"notice_type":"group_dismiss"})",
                                     R"({"notice_type":"group_decrease","sub_type":"disband"})"))
                    .as_object();
  notice.insert({{"post_type", "notice"}, {"self_id", OneBot::self_id}, {"group_id", 1001}});
  qq.offer(notice);
  CHECK_THAT(qq.ask(ann, Place::group, "/unsubscribe").text, has("no subscription"));
}

TEST_CASE("a group that is taken off the list gets no more pushes") {
  OneBot qq(Transport::socket, {{"onebot.groups", "1001"}});
  qq.bot().handle({.chat = platforms::kit::chat_of("onebot", true, "6"),
                   .user = {"7"},
                   .text = "/subscribe 11:00"});
  const auto& store = qq.bot().store();
  const auto subscribed = [&] { return store.number("SELECT count(daily_push) FROM chats") == 1; };
  REQUIRE(subscribed());
  qq.bot().advance(1h);
  qq.bot().advance_until([&] { return !subscribed(); }, 0s);
  expect_silence(qq);
}

TEST_CASE("messages keep the pace that is set") {
  OneBot qq(Transport::socket, {{"onebot.overall_interval_ms", "5000"}});
  const auto start = qq.bot().now();
  qq.ask(ann, Place::direct, "1 4 5 6");
  qq.say(bo, Place::direct, "1 4 5 6");
  qq.hear_later();
  CHECK(qq.bot().now() - start >= 5s);
}

TEST_CASE("a burst in one chat is answered in order, even behind a long search") {
  OneBot qq;
  qq.say(bo, Place::direct, "solve 1 2 3 4 5 6");
  for (int last = 1; last <= 30; ++last) qq.say(bo, Place::direct, fmt::format("1 1 1 {}", last));
  const auto text = qq.hear_until("1 1 1 30 ");
  auto at = text.find("1 2 3 4 5 6");
  for (int last = 1; last <= 30; ++last) at = text.find(fmt::format("1 1 1 {} ", last), at);
  CHECK(at != std::string::npos);
}

TEST_CASE("each transport is off without its own secret, and a refusal names the setting") {
  OneBot qq;
  CHECK_THROWS_WITH(SocketClient(qq.url()), has("401"));
  CHECK_NOTHROW(SocketClient(qq.url() + "?access_token=key"));
  CHECK_FALSE(qq.bot().http().post("/onebot", "{}").ok());

  OneBot hook(Transport::webhook_without_api);
  CHECK_THROWS(SocketClient(hook.url(), {{"Authorization", "Bearer "}}));
  CHECK_THAT(hook.bot().http().post("/onebot", "{}").body, has("onebot.secret"));
  CHECK(RunningBot().http().post("/onebot", "{}").status == 404);
}

TEST_CASE("the online check tries the API") {
  StandIn api;
  const Settings settings{{"onebot.secret", "secret"}, {"onebot.api_url", api.url()}};
  api.once("/get_login_info", net::text_response(401, ""));
  CHECK_THAT(findings_with(settings), has("wrong") && has("onebot.access_token"));
  api.once("/get_login_info", json_answer(R"({"status":"ok","data":{"user_id":2424}})"));
  CHECK_THAT(findings_with(settings), has("ok: ") && has("2424"));
}

}  // namespace bot24::test
