#include <fstream>
#include <future>

#include "tests/platforms/conformance/findings.hpp"
#include "tests/platforms/telegram/channel.hpp"
#include "tests/support/log_lines.hpp"

namespace bot24::test {
namespace {

using namespace std::chrono_literals;
using Telegram = TelegramChannel;
using Transport = Telegram::Transport;

constexpr auto reply_to_bot = R"({"reply_to_message":{"from":{"id":24,"is_bot":true}}})";
constexpr auto in_supergroup = R"({"chat":{"id":-1009,"type":"supergroup"}})";

/// A chat's messages are answered in order, so an answer to anything earlier would come first.
void expect_silence(Telegram& telegram) {
  CHECK_THAT(telegram.ask(ann, Place::group, "/stats").text, has("📊"));
}

void win_a_round(Telegram& telegram) {
  const auto answer = telegram.answer_to(telegram.ask(ann, Place::group, "/play"));
  REQUIRE_THAT(telegram.ask(bo, Place::group, answer).text, has("Correct!"));
}

}  // namespace

TEST_CASE("the bot registers its webhook and its menus") {
  Telegram telegram(Transport::webhook, {{"server.public_url", "https://bot.example/24/"}});
  const auto hook = json::parse(telegram.api.requests(Telegram::path("setWebhook"), 1)[0].body);
  CHECK(hook.at("url") == "https://bot.example/24/telegram");
  CHECK(hook.at("secret_token") == "hook");

  const auto menus = telegram.api.requests(Telegram::path("setMyCommands"), 2);
  CHECK_THAT(menus[1].body, has(R"("language_code":"zh")") && has("每日一题"));
  const auto english = json::parse(menus[0].body);
  REQUIRE(JsonView(english)["commands"].items().size() > 5);
  for (const auto& entry : JsonView(english)["commands"].items()) {
    CHECK_FALSE(telegram.ask(ann, Place::group, "/" + entry["command"].text()).text.empty());
  }
}

TEST_CASE("a group's messages are for this bot only when they say so") {
  Telegram telegram(GENERATE(Transport::polling, Transport::webhook));
  for (const auto* text : {"/play@other_bot", "/play@Game24_bot2", "@Game24_bots play", "hello"}) {
    telegram.say(bo, Place::group, text);
  }
  telegram.offer("edited_message", telegram.in_group(bo, "/play"));
  telegram.offer("message", telegram.in_group(bo, "/play", R"({"from":{"id":7,"is_bot":true}})"));
  telegram.offer("message", telegram.in_group(bo, "that looks tricky", reply_to_bot));
  expect_silence(telegram);

  CHECK_THAT(telegram.ask(bo, Place::group, "/top@game24_BOT").text, has("Leaderboard"));
  CHECK_THAT(telegram.ask(bo, Place::group, "😀 @Game24_bot 1 4 5 6").text, has("in 2 ways"));
  CHECK_THAT(telegram.ask(bo, Place::group, "@Game24_bot what?").text, has("four numbers"));
  telegram.offer("message", telegram.in_group(bo, "top", reply_to_bot));
  CHECK_THAT(telegram.hear().text, has("Leaderboard"));
}

TEST_CASE("a direct chat is greeted in the user's language, and told what cannot be read") {
  Telegram telegram;
  CHECK_THAT(telegram.ask(ann, Place::direct, "/start from-a-link").text, has("Welcome"));
  auto sticker = telegram.message_of(telegram.utter(ann, Place::direct, ""));
  sticker["sticker"].emplace_object();
  telegram.offer("message", sticker);
  CHECK_THAT(telegram.hear().text, has("only read text"));
  auto start = telegram.message_of(telegram.utter(bo, Place::direct, "/start"));
  start["from"].as_object()["language_code"] = "zh-hans";
  telegram.offer("message", start);
  CHECK_THAT(telegram.hear().text, has("欢迎"));
}

TEST_CASE("a button sends its command, and the press is acknowledged") {
  Telegram telegram(GENERATE(Transport::polling, Transport::webhook));
  const auto round = telegram.ask(ann, Place::group, "/play");
  const auto button = round["reply_markup"]["inline_keyboard"].items().at(0).items().at(0);
  const auto message = telegram.in_group(bo, "");
  telegram.offer("callback_query", {{"id", "press-1"},
                                    {"from", message.at("from")},
                                    {"message", message},
                                    {"data", button["callback_data"].text()}});
  CHECK_THAT(telegram.hear().text, has("Hint 1"));
  CHECK_THAT(telegram.api.requests(Telegram::path("answerCallbackQuery"), 1)[0].body,
             has("press-1"));
}

TEST_CASE("a command too long for a button is written out") {
  const ScratchFolder wording;
  const std::string long_word(70, 'h');
  std::ofstream(wording / "en.toml") << "[words.command]\nhint = [\"" << long_word << "\"]\n";
  Telegram telegram(Transport::polling, {{"wording.folder", wording / ""}});
  const auto round = telegram.ask(ann, Place::group, "/play");
  CHECK_THAT(round.text, has("/" + long_word));
  CHECK_THAT(json::serialize(round.call.at("reply_markup")), has("/skip") && !has(long_word));
}

TEST_CASE("a round asks for replies only in a group with privacy mode on") {
  Telegram telegram;
  CHECK_THAT(telegram.ask(ann, Place::group, "/play").text, has("as a reply"));
  CHECK_THAT(telegram.ask(ann, Place::direct, "/play").text, !has("as a reply"));
  telegram.api.on(Telegram::path("getMe"),
                  Telegram::success(json::parse(R"({"can_read_all_group_messages":true})")));
  telegram.bot().restart();
  CHECK_THAT(telegram.ask(ann, Place::group, "/play").text, !has("as a reply"));
}

TEST_CASE("a hand comes as a photo, and as text when that fails") {
  Telegram telegram;
  const auto round = telegram.ask(ann, Place::direct, "/play 3 3 8 8");
  CHECK(round["photo"].text().starts_with("\x89PNG"));
  CHECK_THAT(round["caption"].text(), has("3 3 8 8"));

  telegram.api.on(Telegram::path("sendPhoto"),
                  GENERATE(StandIn::Answer(), net::text_response(404, ""),
                           Telegram::failure(400, "not enough rights to send photos")));
  telegram.say(bo, Place::direct, "/play 1 4 5 6");
  CHECK_THAT(telegram.hear_later()["text"].text(), has("1 4 5 6"));
}

TEST_CASE("a message that Telegram never answers for is sent twice at most") {
  Telegram telegram;
  telegram.ask(ann, Place::direct, "1 4 5 6");
  telegram.api.on(Telegram::path("sendMessage"), StandIn::Answer());
  telegram.say(ann, Place::direct, "3 3 8 8");
  telegram.api.requests(Telegram::path("sendMessage"), 2);
  const auto& store = telegram.bot().store();
  telegram.bot().advance_until([&] { return store.number("SELECT count(*) FROM outbox") == 0; },
                               1s);
  CHECK(telegram.api.requests(Telegram::path("sendMessage")).size() == 1 + 2);
}

TEST_CASE("the menu's commands are answered in the user's language, and other words in theirs") {
  Telegram telegram;
  constexpr auto in_chinese = R"({"from":{"id":7,"first_name":"Li","language_code":"zh-hans"}})";
  const auto reply_to = [&](const std::string& text) {
    telegram.offer("message", telegram.in_group(bo, text, in_chinese));
    return telegram.hear().text;
  };
  CHECK_THAT(reply_to("/play@Game24_bot"), has("算出 24"));
  CHECK_THAT(reply_to("/top week"), has("排行"));
  CHECK_THAT(reply_to("@Game24_bot top"), has("Leaderboard"));
  telegram.ask(ann, Place::group, "/set language en");
  CHECK_THAT(reply_to("/top"), has("Leaderboard"));
}

TEST_CASE("a group that adds the bot is greeted, and told how to reach it in privacy mode") {
  Telegram telegram(GENERATE(Transport::polling, Transport::webhook));
  const auto change = [&](const char* from, const char* to) {
    auto update = telegram.in_group(ann, "");
    update["old_chat_member"] = {{"status", from}};
    update["new_chat_member"] = {{"status", to}};
    telegram.offer("my_chat_member", update);
  };
  // A webhook takes updates before the bot has learnt its name, and the menu is set after that.
  telegram.api.requests(Telegram::path("setMyCommands"), 1);
  expect_silence(telegram);
  change("left", "member");
  CHECK_THAT(telegram.hear().text, has("Hello") && has("/play@Game24_bot"));
  change("member", "administrator");
  expect_silence(telegram);
  CHECK_THAT(telegram.ask(bo, Place::group, "/help").text, has("/play@Game24_bot"));
  CHECK_THAT(telegram.ask(bo, Place::direct, "/help").text, !has("@Game24_bot"));
}

TEST_CASE("replies in the webhook's response keep the pace") {
  Telegram telegram(Transport::webhook, {{"telegram.group_interval_ms", "3000"}});
  const auto start = telegram.bot().now();
  // Until the bot has signed in, a group's replies go by the outbox.
  telegram.api.requests(Telegram::path("setMyCommands"), 1);
  CHECK(telegram.ask(ann, Place::group, "/solve 1 4 5 6")["method"].text() == "sendMessage");
  telegram.say(ann, Place::group, "/solve 3 3 8 8");
  telegram.say(bo, Place::group, "/top");
  const auto merged = telegram.hear_later();
  CHECK_THAT(merged.text, has("3 3 8 8") && has("Leaderboard"));
  CHECK_FALSE(merged["method"].exists());
  CHECK(telegram.bot().now() - start >= 3s);
}

TEST_CASE("where Telegram will not name a member's role, its list of admins serves") {
  Telegram telegram;
  telegram.api.on(Telegram::path("getChatMember"), Telegram::failure(400, "CHAT_ADMIN_REQUIRED"));
  telegram.api.on(Telegram::path("getChatAdministrators"),
                  Telegram::success(json::parse(R"([{"user":{"id":1001}}])")));
  CHECK_THAT(telegram.ask(bo, Place::group, "/subscribe").text, has("Only an admin"));
  CHECK_THAT(telegram.ask(ann, Place::group, "/subscribe 07:00").text, has("Subscribed"));
}

TEST_CASE("pictures can be turned off") {
  Telegram telegram(Transport::polling, {{"telegram.pictures", "false"}});
  CHECK_THAT(telegram.ask(ann, Place::direct, "/play 3 3 8 8")["text"].text(), has("3 3 8 8"));
}

TEST_CASE("only admins change a group's settings, and Telegram is asked sparingly") {
  Telegram telegram;
  const auto asked = [&] { return telegram.api.requests(Telegram::path("getChatMember")).size(); };
  win_a_round(telegram);
  CHECK(asked() == 0);
  CHECK_THAT(telegram.ask(bo, Place::group, "/set level hard").text, has("Only an admin"));
  CHECK_THAT(telegram.ask(bo, Place::group, "/subscribe").text, has("Only an admin"));
  CHECK(asked() == 1);

  telegram.api.once(Telegram::path("getChatMember"), net::text_response(502, ""));
  CHECK_THAT(telegram.ask(ann, Place::group, "/set level hard").text, has("Only an admin"));
  CHECK_THAT(telegram.ask(ann, Place::group, "/set level hard").text, has("Saved"));

  constexpr auto anonymous = R"({"from":{"id":9,"is_bot":true},"sender_chat":{"id":-5000000000}})";
  telegram.offer("message", telegram.in_group(bo, "/set level easy", anonymous));
  CHECK_THAT(telegram.hear().text, has("Saved"));
  telegram.offer("message",
                 telegram.in_group(bo, "/set level any", R"({"sender_chat":{"id":-8}})"));
  CHECK_THAT(telegram.hear().text, has("Only an admin"));
}

TEST_CASE("a forum's replies and timeouts stay in their topic while it exists") {
  constexpr auto in_topic = R"({"is_topic_message":true,"message_thread_id":17})";
  Telegram telegram;
  telegram.offer("message", telegram.in_group(ann, "/play", in_topic));
  CHECK(telegram.hear()["message_thread_id"].number() == 17);
  telegram.bot().advance(90s);
  CHECK(telegram.hear()["message_thread_id"].number() == 17);

  telegram.api.once(Telegram::path("sendMessage"),
                    Telegram::failure(400, "Bad Request: message thread not found"));
  telegram.offer("message", telegram.in_group(ann, "/top", in_topic));
  CHECK_FALSE(telegram.hear()["message_thread_id"].exists());
}

TEST_CASE("a group that becomes a supergroup keeps its scores") {
  Telegram telegram(GENERATE(Transport::polling, Transport::webhook));
  win_a_round(telegram);
  SECTION("told by the two notices") {
    telegram.offer("message", telegram.in_group(ann, "", R"({"migrate_to_chat_id":-1009})"));
    auto twin = telegram.in_group(ann, "", in_supergroup);
    twin["migrate_from_chat_id"] = Telegram::group_id;
    telegram.offer("message", twin);
  }
  SECTION("told by an error") {
    telegram.api.once(Telegram::path("sendMessage"),
                      Telegram::failure(400, "upgraded", {{"migrate_to_chat_id", -1009}}));
    telegram.say(ann, Place::group, "/set");
    CHECK(telegram.hear_later()["chat_id"].number() == -1009);
  }
  telegram.offer("message", telegram.in_group(ann, "/top", in_supergroup));
  auto ranking = telegram.hear();
  // Delivery is at least once, and the move may overtake the record of the last one.
  if (ranking.text.find("Leaderboard") == std::string::npos) ranking = telegram.hear();
  CHECK_THAT(ranking.text, has("Bo — "));
}

TEST_CASE("being removed or blocked ends a chat's subscription") {
  Telegram telegram;
  CHECK_THAT(telegram.ask(ann, Place::group, "/subscribe 07:00").text, has("Subscribed"));
  SECTION("told by an update") {
    telegram.offer("my_chat_member",
                   telegram.in_group(ann, "", R"({"new_chat_member":{"status":"kicked"}})"));
  }
  SECTION("told by an error") {
    telegram.ask(ann, Place::group, "/play");
    telegram.fail_once(Fault::blocked);
    telegram.say(ann, Place::group, "/stats");
    const chat::Message play{.chat = {"telegram", std::to_string(Telegram::group_id), true},
                             .text = "/play"};
    const auto round_is_gone = [&] {
      return telegram.bot().handle(play).at(0).text.find("New hand") != std::string::npos;
    };
    telegram.bot().advance_until(round_is_gone, 0s);
  }
  CHECK_THAT(telegram.ask(ann, Place::group, "/unsubscribe").text, has("no subscription"));
}

TEST_CASE("a retry waits as long as Telegram asks") {
  Telegram telegram;
  const auto start = telegram.bot().now();
  telegram.api.once(Telegram::path("sendMessage"),
                    Telegram::failure(429, "Too Many Requests", {{"retry_after", 20}}));
  telegram.say(ann, Place::direct, "1 4 5 6");
  CHECK_THAT(telegram.hear_later().text, has("= 24"));
  CHECK(telegram.bot().now() - start >= 20s);
}

TEST_CASE("a slow chat holds back the offset and its own messages, but no other chat") {
  std::promise<void> release;
  const auto released = release.get_future();
  Telegram telegram;
  telegram.api.on(Telegram::path("getChatMember"), [&](const net::Request&) {
    released.wait_for(patience);
    return Telegram::success(json::parse(R"({"status":"creator"})"));
  });
  const int slow = telegram.offer("message", telegram.in_group(ann, "/set level hard"));
  const int behind = telegram.offer("message", telegram.in_group(bo, "3 3 8 8"));
  telegram.api.requests(Telegram::path("getChatMember"), 1);
  CHECK_THAT(telegram.ask(bo, Place::direct, "1 4 5 6").text, has("1 4 5 6"));
  CHECK(telegram.offset() <= slow);

  release.set_value();
  const auto text = telegram.hear_until("3 3 8 8");
  CHECK(text.find("Saved") < text.find("3 3 8 8"));
  telegram.bot().advance_until([&] { return telegram.offset() > behind; }, 0s);
}

TEST_CASE("polling leaves a webhook alone, and says how to remove it") {
  const LogLines log;
  Telegram telegram;
  telegram.api.once(Telegram::path("getUpdates"),
                    Telegram::failure(409, "can't use getUpdates method while webhook is active"));
  telegram.bot().advance_until([&] { return log.count("set telegram.remove_webhook") == 1; }, 0s);
  CHECK(telegram.api.requests(Telegram::path("deleteWebhook")).empty());
  telegram.api.on(Telegram::path("getWebhookInfo"),
                  Telegram::success(json::object{{"url", "https://other.example/hook"}}));
  CHECK_THAT(findings_with(
                 {{"telegram.token", Telegram::token}, {"telegram.api_url", telegram.api.url()}}),
             has("wrong: telegram.token has a webhook"));
}

TEST_CASE("polling removes a webhook if the owner says so") {
  Telegram telegram(Transport::polling, {{"telegram.remove_webhook", "true"}});
  telegram.api.on(Telegram::path("deleteWebhook"), Telegram::success(true));
  telegram.api.once(Telegram::path("getUpdates"),
                    Telegram::failure(409, "can't use getUpdates method while webhook is active"));
  telegram.api.requests(Telegram::path("deleteWebhook"), 1);
  expect_silence(telegram);
}

TEST_CASE("the webhook acknowledges what it does not understand") {
  Telegram telegram(Transport::webhook);
  for (const auto* body : {"", "not JSON", "[]", R"({"update_id":1,"poll":{}})",
                           R"({"update_id":2,"message":{"chat":7,"from":[],"text":{}}})"}) {
    const auto response = telegram.post(body);
    CHECK(response.status == 200);
    CHECK(response.body.empty());
  }
  CHECK(telegram.post("{}", "").status == 403);
}

TEST_CASE("until the bot knows its name, only an update that names someone must come again") {
  Telegram telegram(Transport::webhook);
  telegram.api.on(Telegram::path("getMe"), net::text_response(502, ""));
  telegram.bot().restart();
  CHECK_THAT(telegram.ask(ann, Place::direct, "1 4 5 6").text, has("= 24"));
  const auto update = json::serialize(
      json::object{{"update_id", 99}, {"message", telegram.in_group(ann, "/top@Game24_bot")}});
  CHECK(telegram.post(update).status == 503);

  telegram.api.on(Telegram::path("getMe"),
                  Telegram::success(json::parse(R"({"username":"Game24_bot"})")));
  CHECK_THAT(telegram.post(update).body, has("Leaderboard"));
}

TEST_CASE("a group's greeting waits until the bot knows its name") {
  Telegram telegram(Transport::webhook);
  telegram.api.on(Telegram::path("getMe"), net::text_response(502, ""));
  telegram.bot().restart();
  telegram.offer("my_chat_member", telegram.in_group(ann, "", R"({
      "old_chat_member":{"status":"left"},"new_chat_member":{"status":"member"}})"));
  telegram.bot().send_due();
  telegram.api.on(Telegram::path("getMe"),
                  Telegram::success(json::parse(R"({"username":"Game24_bot"})")));
  CHECK_THAT(telegram.hear_later().text, has("/play@Game24_bot"));
}

TEST_CASE("wrong Telegram settings are named, and the token never is") {
  CHECK_THAT(problems_with({{"telegram.token", "24:a b"}}).at(0),
             has("telegram.token") && !has("24:a"));
  CHECK_THAT(problems_with({{"telegram.webhook_secret", "a b"}}).at(0), has("webhook_secret"));

  StandIn api;
  Settings settings{{"telegram.token", Telegram::token}, {"telegram.api_url", api.url()}};
  const auto me = Telegram::path("getMe");
  api.once(me, Telegram::failure(401, "Unauthorized"));
  CHECK_THAT(findings_with(settings), has("wrong: telegram.token is refused"));
  api.once(me, Telegram::failure(500, "no route to " + me));
  CHECK_THAT(findings_with(settings), has("wrong: no route") && !has("secret-token"));
  api.once(me, std::nullopt);
  CHECK_THAT(findings_with(settings), has("telegram.proxy") && !has("secret-token"));

  api.on(me, Telegram::success(json::parse(R"({"username":"Game24_bot"})")));
  api.on(Telegram::path("getWebhookInfo"), Telegram::success(json::parse(R"({"url":""})")));
  CHECK_THAT(findings_with(settings), has("@Game24_bot; privacy mode is on") && !has("wrong"));
  settings["telegram.webhook_secret"] = "hook";
  CHECK_THAT(findings_with(settings), has("wrong: Telegram has no webhook"));
}

}  // namespace bot24::test
