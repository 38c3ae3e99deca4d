#include "tests/site/web/seat.hpp"
#include "tests/support/owner.hpp"

using namespace bot24;
using namespace bot24::test;
using namespace std::chrono_literals;

namespace {

/// A challenge of two hands, made in a chat of another platform.
struct Challenge {
  explicit Challenge(bool in_group = false) : chat{"api", "maker's", in_group} {}

  chat::Reply maker_says(const std::string& text) {
    return bot.handle({.chat = chat, .user = {"maker"}, .text = text, .language = "en"}).at(0);
  }

  /// The reply's kind.
  static std::string moves(Seat& seat, const std::string& action, int round = 0,
                           const std::string& text = {}) {
    json::object move{{"action", action}, {"text", text}};
    if (round > 0) move["subject"] = {{"round", round}};
    seat.socket.send(json::serialize(move));
    return text_at(seat.next("replies"), "/0/kind");
  }

  /// Deals the seat its next hand, and gives an answer to it.
  static std::string deals(Seat& seat, int round) {
    REQUIRE(moves(seat, "next") == "round_started");
    return answer_to(seat.state_with("/round/id", round));
  }

  net::Response results(const std::string& tried) {
    return bot.http().get("/web/results?room=" + room + "&key=" + tried, Visitor(bot).headers());
  }

  RunningBot bot{{{"server.public_url", "https://example.org"},
                  {"api.token", "a-token-for-the-tests"},
                  {"admin.token", "boss"}}};
  const game::Chat chat;
  const chat::Reply made = maker_says("/challenge easy 2");
  const std::string room = made.url.value().substr(made.url->find('=') + 1);
  const std::string key = made.text.substr(made.text.rfind('=') + 1);
  const Visitor anns_browser{bot};
  Seat ann{anns_browser, room, "Ann"};
  Seat bo{Visitor(bot), room, "Bo"};
};

}  // namespace

TEST_CASE("each player has one try at each hand of a challenge, on their own clock") {
  Challenge challenge;
  auto& [bot, chat, made, room, key, anns_browser, ann, bo] = challenge;
  CHECK(made.kind == chat::Kind::room);
  const std::string answer = Challenge::deals(ann, 1);
  bot.advance(12s);
  CHECK(Challenge::moves(bo, "answer", 1, answer) == "error");
  CHECK(Challenge::deals(ann, 1) == answer);
  CHECK(Challenge::moves(ann, "answer", 1, answer) == "correct");
  CHECK(Challenge::moves(ann, "answer", 1, answer) == "error");
  CHECK(ann.state_with("/challenge/revealed/0/solutions/0/count", 1).at("round").is_null());
  CHECK(bo.state_with("/players/0/progress/0", 1).at_pointer("/challenge/revealed") ==
        json::array());
  CHECK(bo.state.at("round").is_null());

  bot.advance(3 * 24h);
  CHECK(Challenge::deals(bo, 1) == answer);
  CHECK(Challenge::moves(bo, "hint", 1) == "hint");
  CHECK(Challenge::moves(bo, "give_up", 1) == "error");
  CHECK(Challenge::moves(bo, "skip", 1) == "round_over");
  CHECK(Challenge::moves(bo, "answer", 1, answer) == "error");
  CHECK(Challenge::deals(bo, 2) != answer);
  CHECK(Challenge::moves(bo, "skip", 1) == "error");
  CHECK(Challenge::moves(bo, "skip", 2) == "round_over");
  for (const auto* action : {"next", "play", "stop", "pause"})
    CHECK(Challenge::moves(bo, action) == "error");

  CHECK_THAT(challenge.maker_says("standings").text,
             has("1 of 2 finished") && has("🥇 Ann — ") && has(key));
  CHECK_THAT(challenge.results(key).body, has(R"({"hints":0,"taken":12000})") &&
                                              has(R"("Bo","points":0,"efforts":[{"hints":1})"));
  CHECK(challenge.results("guess").status == 403);
}

TEST_CASE("a challenge closes after a week, shows its solutions, and expires a week later") {
  Challenge challenge;
  const std::string answer = Challenge::deals(challenge.ann, 1);
  challenge.bot.advance(7 * 24h);
  CHECK(Challenge::moves(challenge.ann, "answer", 1, answer) == "error");
  CHECK(Challenge::moves(challenge.bo, "next") == "error");
  CHECK(challenge.bo.state_with("/challenge/isOpen", false)
            .at_pointer("/challenge/revealed")
            .as_array()
            .size() == 2);
  challenge.bot.advance(6 * 24h);
  CHECK_THAT(challenge.maker_says("挑战赛 排名").text, has("已结束"));
  challenge.bot.advance(3 * 24h);
  CHECK_THAT(challenge.maker_says("standings").text, has("ranking is gone"));
  CHECK_THAT(challenge.results(challenge.key).body, has("Ann"));
}

TEST_CASE("a group gets a challenge's link and standings, and nobody its table") {
  Challenge challenge(true);
  CHECK_THAT(challenge.made.text + challenge.maker_says("/standings").text, !has("key="));
  Challenge::deals(challenge.ann, 1);
  CHECK_FALSE(challenge.ann.state.as_object().contains("isMaker"));
  CHECK(challenge.bot.http()
            .get("/web/results?room=" + challenge.room, challenge.anns_browser.headers())
            .status == 403);
}

TEST_CASE("a group that keeps games to its admins does so for challenges too") {
  Challenge challenge(true);
  challenge.bot.handle({.chat = challenge.chat,
                        .user = {"boss", {}, game::Role::admin},
                        .text = "/set start admins"});
  CHECK_THAT(challenge.maker_says("/challenge").text, has("Only an admin"));
}

TEST_CASE("forgetting, hiding and bans reach a challenge's standings and table") {
  Challenge challenge;
  for (Seat* seat : {&challenge.ann, &challenge.bo})
    Challenge::moves(*seat, "answer", 1, Challenge::deals(*seat, 1));
  const auto all_shown = [&] {
    return challenge.maker_says("standings").text + challenge.results(challenge.key).body;
  };
  CHECK_THAT(all_shown(), has("Ann") && has("Bo"));
  challenge.anns_browser.is_forgotten();
  const Owner owner{challenge.bot};
  owner.rules(GENERATE("ban", "hide"), challenge.bo.id, "web");
  CHECK_THAT(all_shown(), !has("Ann") && !has("Bo"));
  CHECK(challenge.bot.store().number("SELECT count(*) FROM chats WHERE state LIKE '%" +
                                     challenge.ann.id + "%'") == 0);

  challenge.maker_says("forget me");
  challenge.maker_says("forget me confirm");
  CHECK(json::parse(challenge.results(challenge.key).body).at("players").as_array().empty());
}
