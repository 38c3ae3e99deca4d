#include <boost/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/running_bot.hpp"

namespace bot24::test {
namespace {

namespace json = boost::json;
using namespace std::chrono_literals;

RunningBot::Settings behind_proxy(RunningBot::Settings settings) {
  settings.insert(
      {{"server.trusted_proxies", "127.0.0.0/8"}, {"limits.messages_per_minute", "60"}});
  return settings;
}

/// Somebody at an address, who takes a new cookie for everything that they do.
struct Stranger {
  RunningBot& bot;
  std::string address;

  net::Headers headers() const {
    return {{"X-Forwarded-For", address}, {"Origin", "http://" + bot.address()}};
  }

  net::Response get(const std::string& target) const { return bot.http().get(target, headers()); }

  net::Headers with_new_cookie() const {
    const auto session = bot.http().post("/web/session", "{}", headers());
    REQUIRE(session.status == 200);
    const auto cookie = session.headers.get("Set-Cookie");
    auto all = headers();
    all.add("Cookie", cookie.substr(0, cookie.find(';')));
    return all;
  }

  json::object says(const std::string& text) const {
    const auto body = json::serialize(json::object{{"text", text}});
    const auto response = bot.http().post("/web/chats/talk", body, with_new_cookie());
    REQUIRE(response.status == 200);
    return json::parse(response.body).at_pointer("/replies/0").as_object();
  }

  std::string room_url() const {
    const std::string link(says("room").at("url").as_string());
    return "ws://" + bot.address() + "/web/room?id=" + link.substr(link.find('=') + 1);
  }
};

json::value next_with(SocketClient& socket, std::string_view field) {
  for (;;) {
    const auto message = json::parse(socket.receive().value());
    if (const auto* found = message.as_object().if_contains(field)) return *found;
  }
}

}  // namespace

TEST_CASE("each public route limits an address, and no other") {
  RunningBot bot(behind_proxy({{"limits.requests_per_minute", "2"}}));
  const Stranger flooder{bot, "192.0.2.1"};
  const std::vector<std::pair<std::string, int>> routes{{"/api/v1/solve?numbers=1,4,5,6", 2},
                                                        {"/api/24/?a=1&b=4&c=5&d=6", 2},
                                                        {"/cards/1-4-5-6.png", 2},
                                                        {"/web/solve?text=1,4,5,6", 2},
                                                        {"/metrics", 2},
                                                        {"/", 20},
                                                        {"/web/main.js", 20}};
  for (const auto& [target, allowance] : routes) {
    INFO(target);
    for (int call = 0; call < allowance; ++call) CHECK(flooder.get(target).status == 200);
    const auto refusal = flooder.get(target);
    CHECK(refusal.status == 429);
    CHECK_FALSE(refusal.headers.get("Retry-After").empty());
    CHECK(Stranger{bot, "192.0.2.2"}.get(target).status == 200);
    bot.advance(1min);
  }
}

TEST_CASE("the classic API's refusal has its own shape, which any origin may read") {
  RunningBot bot(behind_proxy({{"limits.requests_per_minute", "1"}}));
  bot.http().get("/api/v1/solve");
  const auto refusal = bot.http().get("/api/24?a=1&b=4&c=5&d=6");
  CHECK(json::parse(refusal.body).at("errorCode") == 429);
  CHECK(refusal.headers.get("Access-Control-Allow-Origin") == "*");
}

TEST_CASE("routes with a secret, and the health check, have no limit by address") {
  RunningBot bot(behind_proxy({{"limits.requests_per_minute", "1"}, {"api.token", "key"}}));
  const net::Headers token{{"Authorization", "Bearer key"}};
  for (int call = 0; call < 3; ++call) {
    const json::object message{{"id", call},
                               {"text", "1 4 5 6"},
                               {"user", {{"id", "ann"}}},
                               {"chat", {{"id", "ann"}, {"type", "direct"}}}};
    CHECK_THAT(bot.http().post("/api/v1/messages", json::serialize(message), token).body,
               has("solutions"));
    CHECK(bot.http().get("/metrics", token).status == 200);
    CHECK(bot.http().get("/healthz").status == 200);
  }
}

TEST_CASE("no limit for users means no limit for addresses") {
  RunningBot bot(behind_proxy({{"limits.messages_per_minute", "0"},
                               {"limits.requests_per_minute", "1"},
                               {"web.rooms_per_day", "1"}}));
  for (int call = 0; call < 3; ++call)
    CHECK(Stranger{bot, "192.0.2.1"}.says("room").contains("url"));
}

TEST_CASE("new cookies buy no more moves, on a socket or off it") {
  RunningBot bot(behind_proxy({{"limits.requests_per_minute", "4"}}));
  const Stranger flooder{bot, "192.0.2.1"};
  const auto url = Stranger{bot, "192.0.2.2"}.room_url();
  const auto headers = flooder.with_new_cookie();
  SocketClient socket(url, headers);
  socket.send(R"({"name":"Ann"})");
  // A room has five times the allowance, of which entering and the name took two.
  for (int move = 2; move < 20; ++move) {
    socket.send(R"({"text":"help"})");
    REQUIRE(next_with(socket, "replies").as_array().size() == 1);
  }
  socket.send(R"({"text":"help"})");
  CHECK(next_with(socket, "replies").as_array().empty());
  CHECK_THROWS_WITH(SocketClient(url, flooder.with_new_cookie()), has("429"));
  socket.send(R"({"action":"ping"})");
  CHECK(next_with(socket, "pong") == true);

  for (int call = 2; call < 4; ++call) flooder.with_new_cookie();
  CHECK(bot.http().post("/web/session", "{}", flooder.headers()).status == 429);
  CHECK(bot.http().post("/web/chats/play", "{}", headers).status == 429);
}

TEST_CASE("new cookies buy no more seats") {
  RunningBot bot(behind_proxy({{"limits.connections_per_address", "1"}}));
  const Stranger flooder{bot, "192.0.2.1"};
  const auto url = flooder.room_url();
  SocketClient first(url, flooder.with_new_cookie());
  next_with(first, "state");
  SocketClient second(url, flooder.with_new_cookie());
  CHECK(next_with(second, "refused") == "full");
  SocketClient neighbours(url, Stranger{bot, "192.0.2.2"}.with_new_cookie());
  CHECK(next_with(neighbours, "state").is_object());
}

TEST_CASE("neither an address nor a user can use up the rooms") {
  RunningBot bot(
      behind_proxy({{"web.rooms_per_day", "2"}, {"server.public_url", "https://example.org"}}));
  const Stranger flooder{bot, "192.0.2.1"};
  const auto ask_as = [&](const std::string& user) {
    return bot.handle({.chat = {"api", user}, .user = {user}, .text = "room"}).at(0);
  };
  for (int room = 0; room < 2; ++room) {
    CHECK(flooder.says("room").contains("url"));
    CHECK(ask_as("ann").url);
  }
  CHECK_THAT(std::string(flooder.says("/ROOM").at("text").as_string()), has("No more rooms"));
  CHECK_THAT(std::string(flooder.says("房间").at("text").as_string()), has("不能再建房间"));
  CHECK_THAT(ask_as("ann").text, has("No more rooms"));

  CHECK(flooder.says("1 4 5 6").at("kind") == "solutions");
  CHECK(Stranger{bot, "192.0.2.2"}.says("room").contains("url"));
  CHECK(ask_as("bo").url);
  bot.advance(12h);
  CHECK(flooder.says("room").contains("url"));
  CHECK(ask_as("ann").url);
}

}  // namespace bot24::test
