#include <fmt/format.h>

#include "tests/service/world.hpp"

namespace bot24::test {
namespace {

using Result = service::Delivery::Result;

/// A group that was just sent the hand 3 3 8 8, so that all replies wait for its next slot.
struct PacedGroup : World {
  explicit PacedGroup(std::size_t max_bytes = chat::usual_reply_bytes)
      : World(game::Reach::always, {}, {.direct = 3s, .group = 3s, .merged_bytes = max_bytes}) {
    says("Host", "/play 3 3 8 8");
    bot.send_due();
  }

  void says(const std::string& name, const std::string& text, const std::string& thread = {}) {
    Person person = in_group(name);
    person.envelope.route = chat::Route::outbox;
    person.envelope.chat.thread = thread;
    person.envelope.reply_token = name;
    person.says(text);
  }

  /// What the next slot brings.
  Heard next() {
    const std::size_t before = mailbox.letters().size();
    bot.advance(3s);
    bot.send_due();
    const auto letters = mailbox.letters();
    REQUIRE(letters.size() <= before + 1);
    return {letters.size() > before ? letters.back().push.replies : chat::Replies{}};
  }
};

constexpr auto right = "8/(3-8/3)";

}  // namespace

TEST_CASE_METHOD(PacedGroup, "a win and its runners-up share a message, with a line for each") {
  says("Ann", right);
  bot.advance(700ms);
  says("Bo", right);
  says("Cy", right);
  says("Cy", right);
  says("Di", "3+3+8+8");
  const Heard heard = next();
  CHECK(heard.kinds() == Kinds{Kind::correct, Kind::late});
  CHECK(heard.replies.at(1).text ==
        "Bo: Right, but Ann got there 0.7 s earlier (3 3 8 8).\nCy: also right, 0.7 s behind");
  CHECK(mailbox.letters().back().push.reply_token == "Ann");
  CHECK(count("outbox") == 0);
}

TEST_CASE_METHOD(PacedGroup, "a match's next hand goes below the runners-up of the last") {
  admin.says("/set pause off");
  for (const auto* text : {"/skip", "/play 2"}) says("Host", text);
  const auto answer = next().solution();
  for (const auto* name : {"Ann", "Bo", "Cy"}) says(name, answer);
  CHECK(next().kinds() == Kinds{Kind::correct, Kind::leaderboard, Kind::late, Kind::round_started});
}

TEST_CASE_METHOD(PacedGroup,
                 "a reply that is for one member names them, once others are answered too") {
  says("Ann", "/name");
  CHECK_THAT(next().text(), !has("Ann"));
  says("Ann", "/name");
  says("Bo", "/name");
  CHECK_THAT(next().text(), has("Ann: Put the name") && has("Bo: Put the name"));
}

TEST_CASE_METHOD(PacedGroup, "a verdict that goes alone keeps its whole text") {
  says("Ann", "3+3+8");
  CHECK_THAT(next().text(), has("Ann: ❌") && has("\n"));
  says("Ann", right);
  next();
  says("Bo", "3+3+8+8");
  CHECK(next().kind() == Kind::wrong);
}

TEST_CASE_METHOD(PacedGroup, "of one player's mistakes, only the last is told") {
  says("Ann", "3+3+8+8");
  says("Bo", "3*3+8+8");
  says("Ann", "8*8-3-3");
  const auto text = next().text();
  CHECK_THAT(text, has("Bo: ❌") && has("25") && has("Ann: ❌") && has("58") && !has("22"));
  CHECK(std::ranges::count(text, '\n') == 1);
}

TEST_CASE("verdicts that do not fit are counted") {
  PacedGroup group(600);
  for (int player = 0; player < 40; ++player) group.says(fmt::format("P{}", player), right);
  const auto text = group.next().text();
  CHECK(text.size() <= 600);
  const auto lines = std::ranges::count(text.substr(text.find("P1:")), '\n');
  CHECK_THAT(text, has("P0: ✅") && has(fmt::format("…and {} more", 39 - lines)));
  CHECK(group.next().silence());
}

TEST_CASE_METHOD(PacedGroup,
                 "only the newest ranking of each kind, and one of equal texts, is sent") {
  for (const auto* text : {"/top", "/help", "/top week", right, "/top", "/help"}) says("Ann", text);
  CHECK(next().kinds() == Kinds{Kind::leaderboard, Kind::correct, Kind::leaderboard, Kind::help});
}

TEST_CASE_METHOD(PacedGroup, "only the last hand is dealt, once, and its buttons are offered") {
  for (const auto* text : {"/next", "/next", "/play", "/stats"}) says("Host", text);
  const Heard heard = next();
  CHECK(heard.kinds() ==
        Kinds{Kind::round_over, Kind::round_over, Kind::round_started, Kind::stats});
  CHECK(heard.suggestion() == "/hint");
  bot.advance(89s);
  CHECK(bo.says(heard.solution()).kind() == Kind::correct);
}

TEST_CASE("the game and other members go ahead of a flood, which follows in its order") {
  PacedGroup group(500);
  for (int last = 1; last <= 12; ++last) group.says("Flood", fmt::format("/solve 1 1 1 {}", last));
  group.says("Bo", "/solve 1 4 5 6");
  group.says("Ann", right);
  auto text = group.next().text();
  CHECK_THAT(text, has("Ann: ✅") && has("1 4 5 6") && !has("1 1 1 12"));
  while (group.count("outbox") > 0) text += group.next().text();
  std::size_t at = 0;
  for (int last = 1; last <= 12; ++last) {
    at = text.find(fmt::format("1 1 1 {}", last), at);
    REQUIRE(at != std::string::npos);
  }
}

TEST_CASE("a long list does not wait for a game to pause, but is cut") {
  constexpr std::size_t room = 500;
  PacedGroup group(room);
  group.says("Bo", "/solve 2 4 8 10");
  for (int player = 0; player < 4; ++player) group.says(fmt::format("P{}", player), right);
  const Heard heard = group.next();
  CHECK(heard.text().size() <= room);
  CHECK_THAT(heard.text(), has("2 4 8 10") && has("= 24\n…\n") && has("P3: also right"));
}

TEST_CASE_METHOD(PacedGroup, "a forum's topics get a message each, the game's first") {
  says("Bo", "/help", "chatter");
  says("Ann", right, "games");
  CHECK(next().kinds() == Kinds{Kind::correct});
  CHECK(mailbox.letters().back().push.chat.thread == "games");
  CHECK(next().kinds() == Kinds{Kind::help});
  CHECK(mailbox.letters().back().push.chat.thread == "chatter");
}

TEST_CASE_METHOD(PacedGroup, "a send whose result is unknown is tried once more, and no more") {
  for (int count = 0; count < 3; ++count) mailbox.script({Result::unknown, "no answer"});
  says("Ann", "/stats");
  CHECK(next().kinds() == Kinds{Kind::stats});
  SECTION("with what has come since") {
    says("Bo", "/help");
    CHECK(next().kinds() == Kinds{Kind::stats, Kind::help});
    CHECK(next().kinds() == Kinds{Kind::help});
    CHECK(count("outbox") == 0);
  }
  SECTION("across a restart") {
    bot.restart();
    bot.advance_until([&] { return count("outbox") == 0; }, 3s);
    // The deal, and the two tries.
    CHECK(mailbox.letters().size() == 3);
  }
}

TEST_CASE_METHOD(PacedGroup, "a replaced hand does not outlast the one that replaced it") {
  for (int count = 0; count < 2; ++count) mailbox.script({Result::unknown, "no answer"});
  for (const auto* text : {"/skip", "/play 1 4 5 6", "/skip", "/play 1 5 5 5"}) says("Host", text);
  next();
  says("Bo", "/help");
  next();
  CHECK(next().kinds() == Kinds{Kind::help});
}

TEST_CASE_METHOD(PacedGroup, "someone who is forgotten is no longer the asker of what waits") {
  says("Ann", "/help");
  says("Bo", "/top");
  says("Ann", "/forget");
  says("Ann", "/forget confirm");
  CHECK(count("outbox WHERE asker = 'id-Bo'") == 1);
  CHECK(count("outbox WHERE asker = 'id-Ann'") == 0);
}

}  // namespace bot24::test
