#include "bot/platforms/wecom/markdown.hpp"
#include "tests/platforms/conformance/findings.hpp"
#include "tests/platforms/wecom/channel.hpp"
#include "tests/support/log_lines.hpp"

namespace bot24::test {
namespace {

using namespace std::chrono_literals;
using WeCom = WeComChannel;

std::string reply_to(WeCom& wecom, const std::string& text) {
  wecom.offer("aibot_msg_callback", wecom.body_of(wecom.utter(bo, Place::group, text)));
  return wecom.hear().text;
}

json::object event(const std::string& type) {
  return {{"msgid", type},
          {"from", json::object{{"userid", "li_lei"}}},
          {"msgtype", "event"},
          {"event", json::object{{"eventtype", type}}}};
}

}  // namespace

TEST_CASE("a hand's picture follows its text, and is uploaded once") {
  WeComChannel wecom;
  wecom.upload_code = 45009;
  CHECK_THAT(wecom.ask(ann, Place::group, "每日一题").text, has("📅") && has("先私聊发我：24G-"));
  wecom.ask(ann, Place::group, "1 1 1 1");
  CHECK(wecom.pictures == 0);

  wecom.upload_code = 0;
  for (const auto* text : {"每日一题", "每日一题", "1 1 1 1"}) wecom.ask(ann, Place::group, text);
  CHECK(wecom.pictures == 2);
  CHECK(wecom.uploads == 1);
}

TEST_CASE("pings keep the link, and two failed ones in a row replace it") {
  WeCom wecom(Settings{{"wecom.ping_interval_ms", "10"}});
  wecom.pings_to_fail = 1;
  wecom.bot().advance_until([&] { return wecom.pings > 4; }, 0s);
  CHECK(wecom.subscriptions == 1);
  wecom.pings_to_fail = 2;
  wecom.bot().advance_until([&] { return wecom.subscriptions == 2; }, 0s);
  CHECK_THAT(reply_to(wecom, "@Bot 1 4 5 6"), has("= 24"));
}

TEST_CASE("a reply answers its callback, and a timeout is sent to the chat") {
  WeCom wecom;
  const auto request_id =
      wecom.offer("aibot_msg_callback", wecom.body_of(wecom.utter(ann, Place::group, "@Bot 开始")));
  const auto round = wecom.hear();
  CHECK(round["cmd"].text() == "aibot_respond_msg");
  CHECK(round["headers"]["req_id"].text() == request_id);
  CHECK(round["body"]["stream"]["finish"].flag());

  wecom.bot().advance(90s);
  const auto timeout = wecom.hear();
  CHECK(timeout["cmd"].text() == "aibot_send_msg");
  CHECK(timeout["body"]["chatid"].text() == WeCom::group_id);
  CHECK_THAT(timeout["body"]["markdown"]["content"].text(), has("时间到"));
}

TEST_CASE("the bot's name is not read, whatever digits and spaces it has") {
  WeCom wecom;
  for (const auto* text : {"@Bot7 1 4 5 6", "@24 Game Bot 1 4 5 6", "@Bot 7\u20051 4 5 6",
                           "1 4 5 6 @Bot 7", "@Bot 24 1 4 5 6", "@Math Bot 7 /solve 1 4 5 6"}) {
    CAPTURE(text);
    CHECK_THAT(reply_to(wecom, text), has("1 4 5 6") && has("= 24"));
  }
  CHECK_THAT(reply_to(wecom, "@Bot 7 1 4 5 6"), !has("= 24"));

  WeCom named(Settings{{"wecom.bot_name", "Bot 7"}});
  CHECK_THAT(reply_to(named, "@Bot 7 1 4 5 6"), has("= 24"));
}

TEST_CASE("speech and the text beside a picture are read") {
  WeCom wecom;
  const auto offer = [&](const std::string& type, std::string_view content) {
    auto body = wecom.body_of(wecom.utter(ann, Place::direct, ""));
    body["msgtype"] = type;
    body[type] = json::parse(content);
    wecom.offer("aibot_msg_callback", body);
    return wecom.hear().text;
  };
  CHECK_THAT(offer("voice", R"({"content":"3 3 8 8"})"), has("= 24"));
  CHECK_THAT(offer("mixed", R"({"msg_item":[{"image":{}},{"text":{"content":"3 3 8 8"}}]})"),
             has("= 24"));
  CHECK_THAT(offer("image", "{}"), has("文字"));
}

TEST_CASE("someone who opens the chat is welcomed") {
  WeCom wecom;
  wecom.offer("aibot_event_callback", event("feedback_event"));
  const auto request_id = wecom.offer("aibot_event_callback", event("enter_chat"));
  const auto welcome = wecom.hear();
  CHECK(welcome["cmd"].text() == "aibot_respond_welcome_msg");
  CHECK(welcome["headers"]["req_id"].text() == request_id);
  CHECK_THAT(welcome.text, has("欢迎"));
}

TEST_CASE("the bot takes its connection back, but gives way to a program that stays") {
  const LogLines log;
  WeCom wecom;
  wecom.ask(ann, Place::direct, "1 4 5 6");
  for (const int subscriptions : {2, 3}) {
    wecom.bot().advance(1min);
    wecom.offer("aibot_event_callback", event("disconnected_event"));
    wecom.bot().advance_until([&] { return wecom.subscriptions == subscriptions; }, 0s);
    CHECK_THAT(wecom.ask(ann, Place::direct, "3 3 8 8").text, has("3 3 8 8"));
  }
  wecom.offer("aibot_event_callback", event("disconnected_event"));
  CHECK_NOTHROW(wecom.bot().advance_until([&] { return wecom.connections == 0; }, 0s));
  wecom.bot().advance_until([&] { return log.count("another program took") == 1; }, 0s);
}

TEST_CASE("the log gives the code with which WeCom closed the connection") {
  const LogLines log;
  WeCom wecom;
  wecom.ask(ann, Place::direct, "1 4 5 6");
  wecom.close(net::CloseCode::policy);
  wecom.bot().advance_until([&] { return wecom.subscriptions == 2; }, 0s);
  CHECK(log.count("wecom: the connection was lost (close code 1008)") == 1);
}

TEST_CASE("a subscription that lapses on an open socket is renewed, and its reply arrives") {
  WeCom wecom;
  wecom.ask(ann, Place::direct, "1 4 5 6");
  wecom.lapsed = true;
  CHECK_THAT(wecom.ask(ann, Place::direct, "3 3 8 8").text, has("3 3 8 8"));
  CHECK(wecom.subscriptions == 2);
}

TEST_CASE("no part of a player's id stands in for their name") {
  WeCom wecom;
  wecom.ask(ann, Place::group, "/play 3 3 8 8");
  const auto answer_as = [&](const std::string& id) {
    auto body = wecom.body_of(wecom.utter(bo, Place::group, "@Bot 3+3+8+8"));
    body["from"] = {{"userid", id}};
    wecom.offer("aibot_msg_callback", body);
    return wecom.hear().text;
  };
  CHECK_THAT(answer_as("woAJ2GCAAAXtWyujaWJHDDGi0mACH7xw"), has("玩家") && !has("H7xw"));
  CHECK_THAT(answer_as("li_lei"), has("玩家") && !has("lei"));
}

TEST_CASE("Markdown leaves plain text alone, and fits the limit") {
  using platforms::wecom::to_markdown;
  CHECK(to_markdown("8÷(3−8÷3) = 24. Yes\nli_lei #7") == "8÷(3−8÷3) = 24. Yes\nli_lei #7");
  CHECK(to_markdown("4. Ann\n4. Bo") == "4.\u00A0Ann\n4.\u00A0Bo");
  CHECK(to_markdown("# _a_\n- ~b~ \\") == "\\# \\_a\\_\n\\- \\~b\\~ \\\\");
  CHECK(to_markdown(std::string(30'000, '<')).size() <= 20'480);
}

TEST_CASE("wrong WeCom settings are named") {
  CHECK_THAT(problems_with({{"wecom.secret", "secret"}}).at(0), has("wecom.bot_id"));
  const WeCom wecom;
  auto settings = wecom.credentials();
  CHECK_THAT(findings_with(settings), has("ok: wecom.bot_id and wecom.secret are accepted"));
  settings["wecom.secret"] = "guess";
  CHECK_THAT(findings_with(settings), has("wrong: wecom.bot_id or wecom.secret") && !has("guess"));
  settings["wecom.ws_url"] += "/elsewhere";
  CHECK_THAT(findings_with(settings), has("wrong") && has("wecom.ws_url"));
}

}  // namespace bot24::test
