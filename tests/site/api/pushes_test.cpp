#include <boost/json.hpp>

#include "bot/net/client.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/log_lines.hpp"
#include "tests/support/running_bot.hpp"
#include "tests/support/stand_in.hpp"

namespace bot24::test {
namespace {

using namespace std::chrono_literals;

struct PushClient {
  explicit PushClient(const std::string& callback = {})
      : bot({{"api.token", "t"}, {"api.callback_url", callback}}) {}

  /// Returns once the service counts it as connected.
  void connect() {
    socket.emplace("ws://" + bot.address() + "/api/v1/pushes",
                   net::Headers{{"Authorization", "Bearer t"}});
    bot.advance_until(
        [&] { return say("help more", "probe").find("subscribe") != std::string::npos; }, 0s);
  }

  std::string say(const std::string& text, const std::string& chat = "c1") {
    const boost::json::object message{
        {"id", ++messages},
        {"text", text},
        {"user", {{"id", "u"}}},
        {"chat", {{"id", chat}, {"type", chat == "c1" ? "group" : "direct"}}}};
    return bot.http()
        .post("/api/v1/messages", serialize(message), {{"Authorization", "Bearer t"}})
        .body;
  }

  boost::json::value next_push() { return boost::json::parse(socket.value().receive().value()); }
  void acknowledge(const boost::json::value& push) {
    socket.value().send(serialize(boost::json::object{{"ack", push.at("id")}}));
  }

  RunningBot bot;
  std::optional<SocketClient> socket;
  int messages = 0;
};

}  // namespace

TEST_CASE_METHOD(
    PushClient, "a push goes to the socket, and again after a reconnect until it is acknowledged") {
  connect();
  say("/play");
  bot.advance(90s);
  const auto push = next_push();
  CHECK(push.at_pointer("/chat/id") == "c1");
  CHECK(push.at_pointer("/replies/0/kind") == "round_over");
  socket.reset();
  bot.send_due();
  connect();
  CHECK(next_push() == push);
  acknowledge(push);
  bot.send_due();
  CHECK(bot.store().number("SELECT count(*) FROM outbox") == 0);
}

TEST_CASE_METHOD(PushClient, "what waited for a reply comes on connecting, and counts as shown") {
  say("/subscribe 11:00");
  bot.advance(1h);
  connect();
  const auto push = next_push();
  acknowledge(push);
  bot.send_due();
  const auto hand = value_to<std::vector<int>>(push.at_pointer("/replies/0/numbers"));
  CHECK_THAT(say(solver::solve({hand}).list.at(0).text()),
             has("correct") && !has("Daily puzzle #1100 ·"));
}

TEST_CASE_METHOD(PushClient, "with no client left, a push comes with the next reply") {
  connect();
  say("/play");
  socket.reset();
  bot.advance_until(
      [&] { return say("help more", "probe").find("subscribe") == std::string::npos; }, 0s);
  bot.advance(90s);
  CHECK_THAT(say("/top"), has("round_over"));
  say("subscribe 11:00", "direct");
  bot.advance(1h);
  CHECK_THAT(say("what is the weather like", "direct"),
             has("Daily puzzle") && has(R"("handled":true)"));
}

TEST_CASE("a connected client comes before the callback") {
  StandIn receiver;
  receiver.on("/callback", json_answer("{}"));
  const LogLines log;
  PushClient plugin(receiver.url() + "/callback");
  plugin.connect();
  plugin.bot.advance_until([&] { return log.count("has connected") == 1; }, 0s);
  plugin.say("/play");
  plugin.bot.advance(90s);
  plugin.acknowledge(plugin.next_push());
  plugin.bot.send_due();
  CHECK(receiver.requests("/callback").empty());
  plugin.socket.reset();
  plugin.bot.advance_until([&] { return log.count("has disconnected") == 1; }, 0s);
  plugin.say("/play");
  plugin.bot.advance(90s);
  CHECK_THAT(receiver.requests("/callback", 1).at(0).body, has("round_over"));
}

TEST_CASE_METHOD(PushClient, "a second client takes the pushes, and the first is told so") {
  const LogLines log;
  SocketClient first("ws://" + bot.address() + "/api/v1/pushes", {{"Authorization", "Bearer t"}});
  bot.advance_until([&] { return log.count("has connected") == 1; }, 0s);
  connect();
  CHECK_FALSE(first.receive());
  CHECK(first.close_code() == 1008);
  CHECK(log.count("closed a plugin's socket: another client has connected") == 1);
  say("/play");
  bot.advance(90s);
  CHECK(next_push().at_pointer("/replies/0/kind") == "round_over");
}

TEST_CASE_METHOD(PushClient, "the socket needs the token") {
  CHECK_THROWS_WITH(SocketClient("ws://" + bot.address() + "/api/v1/pushes"), has("401"));
}

}  // namespace bot24::test
