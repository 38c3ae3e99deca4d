#include "bot/game/rounds/scoring.hpp"
#include "tests/support/game.hpp"

using namespace bot24;
using namespace bot24::test;

TEST_CASE_METHOD(Game, "the first right answer wins, and is told its points") {
  const auto round = ann.says("/play");
  advance(12s);
  const auto won = bo.says(round.solution());
  CHECK(won.kinds() == Kinds{Kind::correct});
  CHECK_THAT(won.text(), has("Bo") && has("12 s"));
  CHECK(bo.points() == game::points_for(solver::difficulty(round.puzzle()).value(), 12s, 0));

  CHECK(won.replies[0].points == bo.points());
}

TEST_CASE_METHOD(Game, "an open hand is not given away") {
  ann.says("/play 3 3 8 8");
  for (const auto* request : {"3 3 8 8", "/steps", "/steps 8 8 3 3", "/solve 1 3 3 8 8",
                              "/hint 1 3 3 8 8 #4", "/solve 3 3 8 8 2 = 48"}) {
    CAPTURE(request);
    CHECK(bo.says(request).withheld() == Guard::round_open);
  }
  CHECK(bo.says("/answer").notice() == "notice.second_skip");
  CHECK(bo.says("1 4 5 6").kind() == Kind::solutions);
  CHECK(bo.says("/play hard").hand() == "3 3 8 8");
  CHECK(in_group("Bo", "elsewhere").says("3 3 8 8").kind() == Kind::solutions);
}

TEST_CASE_METHOD(Game, "a bystander cannot end a round alone") {
  const std::string word = GENERATE("skip", "/stop", "/next");
  ann.says("/play");
  const auto reason = word == "/stop" ? "notice.second_stop" : "notice.second_skip";
  CHECK(bo.says(word).notice() == reason);
  CHECK(bo.says(word).notice() == reason);
  CHECK(bo.says("impossible").kind() == Kind::wrong);
  CHECK(bo.points() == 0);
  const int who = GENERATE(0, 1, 2);
  CHECK(std::array{ann, admin, cy}[who].says(word).kind() == Kind::round_over);
}

TEST_CASE_METHOD(Game, "an own hand earns nothing, and an unsolvable one is a trap") {
  ann.says("/play 3 3 8 8");
  CHECK(bo.says("8÷(3−8÷3)").kind() == Kind::correct);
  ann.says("/play 1 1 1 1");
  CHECK(bo.says("impossible").kind() == Kind::correct);
  CHECK(cy.says("impossible").kind() == Kind::late);
  CHECK(awards.empty());
}

TEST_CASE_METHOD(Game, "with traps on, calling one wins and a false claim costs four") {
  admin.says("/set traps on");
  std::set<bool> seen;
  for (int round = 0; round < 100 && seen.size() < 2; ++round) {
    const bool trap = solver::solve(admin.says("/play").puzzle()).list.empty();
    const auto before = bo.points();
    CHECK(bo.says("无解").kind() == (trap ? Kind::correct : Kind::wrong));
    CHECK((trap ? bo.points() > before : bo.points() == before - 4));
    admin.says("/skip");
    advance(11s);
    seen.insert(trap);
  }
  CHECK(seen.size() == 2);
}

TEST_CASE_METHOD(Game, "no hand is dealt again soon") {
  std::set<std::string> hands{solo.says("play kids").hand()};
  for (int round = 1; round < 50; ++round) hands.insert(solo.says("next").hand());
  CHECK(hands.size() == 50);
}

TEST_CASE_METHOD(Game, "in play all, each distinct solution scores once") {
  const auto round = ann.says("/play all");
  const auto solutions = solver::solve(round.puzzle()).list.size();
  CHECK(bo.says(round.solution()).kinds() == Kinds{Kind::correct});
  const auto repeat = cy.says("-(-(" + round.solution() + "))");
  CHECK(repeat.kind() == Kind::late);
  CHECK_THAT(repeat.text(), has("same as Bo's solution"));
  CHECK(cy.points() == 0);
  for (std::size_t index = 1; index + 1 < solutions; ++index) cy.says(round.solution(index));
  CHECK(cy.says(round.solution(solutions - 1)).kinds() == Kinds{Kind::correct, Kind::round_over});
  CHECK(cy.says("/stats").replies[0].wins == solutions - 1);
}

TEST_CASE_METHOD(Game, "kids and direct chats have no clock, unless the chat sets one") {
  admin.says("/set traps on");
  const auto kids = ann.says("/play kids");
  const auto practice = solo.says("play");
  advance(5h);
  CHECK(bo.says(kids.solution()).kind() == Kind::correct);
  CHECK(solo.says(practice.solution()).kind() == Kind::correct);
  solo.says("set seconds 10");
  solo.says("play");
  advance(10s);
  CHECK(pushes.at(0).kind() == Kind::round_over);
}

TEST_CASE_METHOD(Game, "in a direct chat, steps gives up") {
  const auto round = solo.says("play");
  CHECK(solo.says(round.hand()).withheld() == Guard::round_open);
  CHECK(solo.says("steps").kinds() == Kinds{Kind::steps, Kind::round_over});
  CHECK(solo.says(round.solution()).kind() == Kind::late);
}

TEST_CASE_METHOD(Game, "a match has standings between its rounds and a podium at its end") {
  admin.says("/set pause off");
  auto heard = ann.says("/play hard 3");
  heard = bo.says(heard.solution());
  CHECK(heard.kinds() == Kinds{Kind::correct, Kind::leaderboard, Kind::round_started});
  advance(90s);
  CHECK(pushes.at(0).kinds() == Kinds{Kind::round_over, Kind::leaderboard, Kind::round_started});
  advance(80s);
  heard = cy.says(pushes.at(0).solution());
  CHECK(heard.kinds() == Kinds{Kind::correct, Kind::match_over});
  CHECK_THAT(heard.text(), has("🥇 Bo") && has("🥈 Cy"));
}

TEST_CASE_METHOD(Game, "a match that nobody answers stops after two rounds") {
  admin.says("/set pause off");
  ann.says("/play 10");
  advance(90s);
  advance(90s);
  CHECK(pushes.at(1).kinds() == Kinds{Kind::round_over, Kind::match_over});
}

TEST_CASE_METHOD(Game, "an answer is late for any round of the last ten seconds") {
  admin.says("/set pause off");
  const auto first = ann.says("/play 3").solution();
  bo.says(bo.says(first).solution());
  CHECK(cy.says(first).kinds() == Kinds{Kind::late});
}

TEST_CASE_METHOD(Game, "a vote lapses with its round") {
  admin.says("/set pause off");
  ann.says("/play 5");
  bo.says("/stop");
  ann.says("skip");
  CHECK(cy.says("/stop").notice() == "notice.second_stop");
  CHECK(bo.says("/stop").kinds() == Kinds{Kind::round_over, Kind::match_over});
}

TEST_CASE_METHOD(Game, "next keeps a level that was named, and otherwise follows the setting") {
  solo.says("play hard");
  CHECK_THAT(solo.says("next").text(), has("(hard)"));
  solo.says("set level easy");
  CHECK_THAT(solo.says("next").text(), has("(easy)"));
}

TEST_CASE_METHOD(Game, "a right answer with a negative exponent wins") {
  solo.says("set powers on");
  solo.says("play 1 1 3 8");
  CHECK(solo.says("8/3^(-1)*1").kind() == Kind::correct);
}
