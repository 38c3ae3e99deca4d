#include <fmt/format.h>

#include <boost/json.hpp>

#include "bot/net/crypto.hpp"
#include "bot/site/api/reply_json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/running_bot.hpp"
#include "tests/support/stand_in.hpp"

namespace bot24::test {
namespace {

using namespace std::chrono_literals;
namespace api = site::api;
namespace json = boost::json;

/// The bot as another framework's plugin sees it.
class Plugin : public RunningBot {
 public:
  explicit Plugin(const std::string& callback_url = {})
      : RunningBot({{"api.token", "hush"}, {"api.callback_url", callback_url}}) {}

  /// Ann's message in a group, with these JSON fields in place of the usual ones.
  json::object message(const std::string& text, const std::string& fields = {}) {
    auto body = json::parse("{" + fields + "}").as_object();
    body.emplace("id", std::to_string(++last_id_));
    body.emplace("text", text);
    body.emplace("user", json::parse(R"({"id":"u1","name":"Ann"})"));
    body.emplace("chat", json::parse(R"({"id":"g1","type":"group"})"));
    return body;
  }

  net::Response post(const std::string& body) {
    return http().post("/api/v1/messages", body, {{"Authorization", "Bearer hush"}});
  }

  json::array replies_to(const json::object& body) {
    const auto response = post(json::serialize(body));
    REQUIRE(response.status == 200);
    return json::parse(response.body).at("replies").as_array();
  }

  json::array says(const std::string& text, const std::string& fields = {}) {
    return replies_to(message(text, fields));
  }

 private:
  int last_id_ = 0;
};

std::string kinds_of(const json::array& replies) {
  std::vector<std::string> kinds;
  for (const auto& reply : replies) kinds.push_back(json::value_to<std::string>(reply.at("kind")));
  return fmt::format("{}", fmt::join(kinds, " "));
}

}  // namespace

TEST_CASE("a hand gets its solutions, with the facts beside the text") {
  Plugin plugin;
  const auto reply = plugin.says("1 4 5 6", R"("chat":{"id":7,"type":"direct"})").at(0);
  CHECK(reply.at("kind") == "solutions");
  CHECK(reply.at("numbers") == json::parse("[1,4,5,6]"));
  CHECK(reply.at("target") == 24);
  CHECK(reply.at("suggestions").at(0) == "steps 1 4 5 6");
  CHECK_THAT(json::serialize(reply.at("text")), has("4 ÷ (1 − 5 ÷ 6)"));
}

TEST_CASE("every fact of a reply has its field") {
  chat::Reply reply{.kind = chat::Kind::stats, .text = "hi", .suggestions = {{"Play", "/play"}}};
  reply.entries.emplace().push_back({"u1", "Ann", 3, 1});
  reply.wins = 0;
  reply.streak = 2;
  reply.date = "2026-12-25";
  reply.url = "https://example.test/r";
  CHECK(site::api::to_json(reply, "") == json::parse(R"({"kind":"stats","text":"hi",
    "suggestions":["/play"],"buttons":[{"label":"Play","command":"/play"}],
    "entries":[{"user":"u1","name":"Ann","points":3,"wins":1}],"wins":0,"streak":2,
    "date":"2026-12-25","url":"https://example.test/r"})"));
}

TEST_CASE("the optional fields take effect") {
  Plugin plugin;
  CHECK(plugin.says("good morning").empty());
  CHECK(kinds_of(plugin.says("help", R"("addressed":true)")) == "help");
  CHECK_THAT(json::serialize(plugin.says("1 4 5 6", R"("language":"zh")")), has("步骤"));
  CHECK(kinds_of(plugin.says("/set level easy", R"("user":{"id":"u2","admin":false})")) == "error");
  CHECK(kinds_of(plugin.says("/set level easy", R"("user":{"id":"u2","admin":true})")) ==
        "settings");
  CHECK(kinds_of(plugin.says("/set level hard", R"("user":{"id":"u2","admin":null})")) ==
        "settings");
}

TEST_CASE("a repeated id gets the same replies") {
  Plugin plugin;
  plugin.says("/play 3 3 8 8");
  const auto answer = plugin.message("8/(3-8/3)");
  const auto first = plugin.replies_to(answer);
  CHECK(kinds_of(first) == "correct");
  CHECK(plugin.replies_to(answer) == first);
}

TEST_CASE("a message needs the token") {
  Plugin plugin;
  const auto body = json::serialize(plugin.message("1 4 5 6"));
  for (const auto* header : {"", "Bearer", "Bearer hus", "Bearer hushh", "Basic hush", "hush"}) {
    CHECK(plugin.http().post("/api/v1/messages", body, {{"Authorization", header}}).status == 401);
  }
}

TEST_CASE("a bad message is a 400 that names the field") {
  Plugin plugin;
  const auto with = [&](const std::string& fields) {
    return json::serialize(plugin.message("1 4 5 6", fields));
  };
  const std::string too_long(257, 'x');
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{", "not valid JSON"},
      {"\"\xff\"", "not valid JSON"},
      {std::string(100'000, '['), "not valid JSON"},
      {"[]", "JSON object"},
      {"{}", "id is missing"},
      {with(R"("id":"")"), "id is empty"},
      {with(R"("sent_at":"noon")"), "sent_at must be a Unix time in seconds"},
      {with(R"("sent_at":1800000000000)"), "sent_at must be in seconds, not milliseconds"},
      {with(R"("text":5)"), "text must be a string"},
      {with(R"("user":"u1")"), "user must be an object"},
      {with(R"("user":{"id":"a\u0000b"})"), "user.id has a control character"},
      {with(R"("user":{"id":"u","name":")" + too_long + R"("})"), "user.name may have 256"},
      {with(R"("user":{"id":"u","admin":1})"), "user.admin must be true or false"},
      {with(R"("chat":{"type":"group","id":")" + too_long + R"("})"), "chat.id may have 256"},
      {with(R"("chat":{"id":"c","type":"channel"})"), "chat.type must be direct or group"}};
  for (const auto& [body, cause] : cases) {
    const auto response = plugin.post(body);
    CHECK(response.status == 400);
    CHECK_THAT(response.body, has(cause));
  }
}

TEST_CASE("a text's limit counts characters") {
  Plugin plugin;
  std::string text;
  for (std::size_t i = 0; i < chat::max_text_characters; ++i) text += "点";
  CHECK(plugin.says(text).empty());
  CHECK_THAT(plugin.post(json::serialize(plugin.message(text + "!"))).body,
             has("text may have 4096"));
}

TEST_CASE("a timeout is posted to the callback, signed, until it is taken") {
  StandIn receiver;
  receiver.once("/hook/",
                GENERATE(StandIn::Answer(), json_answer("{}", 500), json_answer("", 302)));
  receiver.on("/hook/", json_answer("", 204));
  Plugin plugin(receiver.url() + "/hook/");
  plugin.says("/play 3 3 8 8");
  plugin.advance(91s);

  const auto first = receiver.requests("/hook/", 1)[0];
  CHECK(first.headers.get("X-Bot24-Signature") ==
        "sha256=" + net::hmac_sha256_hex("hush", first.body));
  const auto push = json::parse(first.body);
  CHECK(push.at("id").is_string());
  CHECK(push.at("chat") == json::parse(R"({"id":"g1","type":"group"})"));
  CHECK(kinds_of(push.at("replies").as_array()) == "round_over");

  plugin.advance_until([&] { return receiver.requests("/hook/").size() > 1; });
  CHECK(receiver.requests("/hook/").at(1).body == first.body);
}

TEST_CASE("without a callback, a timeout follows the next direct answer") {
  Plugin plugin;
  plugin.says("/play 3 3 8 8");
  plugin.advance(91s);
  CHECK(kinds_of(plugin.says("1 4 5 6")) == "solutions round_over");
}

TEST_CASE("a callback needs the token that signs it") {
  CHECK_THAT(problems_with({{"api.callback_url", "http://127.0.0.1:1/"}}).at(0),
             has("api.callback_url needs api.token"));
}

TEST_CASE("a message that the store could not take is to be sent again") {
  Plugin plugin;
  const auto send = [&](const json::object& message) {
    return json::parse(plugin.post(json::serialize(message)).body);
  };
  const auto play = plugin.message("/play");
  {
    const auto other = plugin.store().block_writes();
    CHECK(send(play).at("retry") == true);
    CHECK(send(plugin.message("1 4 5 6")).at("retry") == false);
  }
  const auto again = send(play);
  CHECK(again.at("retry") == false);
  CHECK(again.at("replies").at(0).at("kind") == "round_started");
}

}  // namespace bot24::test
