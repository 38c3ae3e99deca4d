#include "bot/game/points.hpp"
#include "tests/service/world.hpp"

using namespace bot24;
using namespace bot24::test;

TEST_CASE_METHOD(World, "the first right answer wins, and a runner-up hears how close it was") {
  const auto round = ann.says("/play");
  bot.advance(12s);
  const auto won = bo.says(round.solution());
  CHECK(won.kinds() == Kinds{Kind::correct});
  CHECK_THAT(won.text(), has("Bo") && has("12 s") && has("solution"));
  CHECK(bo.points() == game::points_for(solver::difficulty(round.puzzle()).value(), 12s, 0));

  bot.advance(300ms);
  const auto late = ann.says(round.solution());
  CHECK(late.kind() == Kind::late);
  CHECK_THAT(late.text(), has("0.3 s after Bo"));
  CHECK(ann.points() == 0);
  bot.advance(10s);
  CHECK(cy.says(round.solution()).silence());
}

TEST_CASE_METHOD(World, "an open hand is not given away") {
  ann.says("/play 3 3 8 8");
  for (const auto* request : {"3 3 8 8", "/steps", "/steps 8 8 3 3", "/solve 1 3 3 8 8",
                              "/hint 1 3 3 8 8 #4", "/solve 3 3 8 8 2 = 48", "/answer"}) {
    CAPTURE(request);
    CHECK(bo.says(request).kinds() == Kinds{Kind::error});
  }
  CHECK(bo.says("1 4 5 6").kind() == Kind::solutions);
  CHECK(bo.says("/play hard").hand() == "3 3 8 8");
  CHECK(in_group("Bo", "elsewhere").says("3 3 8 8").kind() == Kind::solutions);
}

TEST_CASE_METHOD(World, "a hint lowers the points for everyone") {
  const auto round = ann.says("/play hard");
  CHECK(cy.says("hint").kind() == Kind::hint);
  bo.says(round.solution());
  CHECK(bo.points() == game::points_for(solver::difficulty(round.puzzle()).value(), 0s, 1));
}

TEST_CASE_METHOD(World, "a timeout pushes a solution, in the language of the command") {
  const auto round = ann.says("/开始");
  bot.advance(89s);
  CHECK(count("outbox") + mailbox.letters().size() == 0);
  bot.advance(1s);
  CHECK(mailbox.heard(0).kinds() == Kinds{Kind::round_over});
  CHECK_THAT(mailbox.heard(0).text(), has("时间到") && has(round.solution()));
}

TEST_CASE_METHOD(World, "an answer after the deadline is late, even before the timer fires") {
  const auto round = ann.says("/play");
  bot.set_clock(bot.now() + 91s);
  CHECK(bo.says(round.solution()).kind() == Kind::late);
  CHECK(bo.points() == 0);
}

TEST_CASE_METHOD(World, "a bystander cannot end a round alone") {
  const std::string word = GENERATE("skip", "/stop", "/next");
  ann.says("/play");
  CHECK(bo.says(word).kind() == Kind::error);
  CHECK(bo.says(word).kind() == Kind::error);
  CHECK(bo.says("/set seconds 10").kind() == Kind::error);
  CHECK(bo.says("impossible").kind() == Kind::wrong);
  CHECK(bo.points() == 0);
  const int who = GENERATE(0, 1, 2);
  CHECK(std::array{ann, admin, cy}[who].says(word).kind() == Kind::round_over);
}

TEST_CASE_METHOD(World, "an own hand earns nothing, and an unsolvable one is a trap") {
  ann.says("/play 3 3 8 8");
  CHECK(bo.says("8÷(3−8÷3)").kind() == Kind::correct);
  ann.says("/play 1 1 1 1");
  CHECK(bo.says("impossible").kind() == Kind::correct);
  CHECK(cy.says("impossible").kind() == Kind::late);
  CHECK(bo.says("/stats").replies[0].wins == 0);
  CHECK(bo.says("/top").replies[0].entries->empty());
}

TEST_CASE_METHOD(World, "with traps on, calling one wins and a false claim costs a point") {
  admin.says("/set traps on");
  std::set<bool> seen;
  for (int round = 0; round < 100 && seen.size() < 2; ++round) {
    const bool trap = solver::solve(ann.says("/play").puzzle()).list.empty();
    const auto before = bo.points();
    CHECK(bo.says("无解").kind() == (trap ? Kind::correct : Kind::wrong));
    CHECK((trap ? bo.points() > before : bo.points() == before - 1));
    ann.says("/skip");
    bot.advance(11s);
    seen.insert(trap);
  }
  CHECK(seen.size() == 2);
}

TEST_CASE_METHOD(World, "no hand is dealt again soon") {
  std::set<std::string> hands{solo.says("play kids").hand()};
  for (int round = 1; round < 50; ++round) hands.insert(solo.says("next").hand());
  CHECK(hands.size() == 50);
}

TEST_CASE_METHOD(World, "in play all, each distinct solution scores once") {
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

TEST_CASE_METHOD(World, "kids and direct chats have no clock, unless the chat sets one") {
  admin.says("/set traps on");
  const auto kids = ann.says("/play kids");
  const auto practice = solo.says("play");
  bot.advance(5h);
  CHECK(bo.says(kids.solution()).kind() == Kind::correct);
  CHECK(solo.says(practice.solution()).kind() == Kind::correct);
  solo.says("set seconds 10");
  solo.says("play");
  bot.advance(10s);
  CHECK(mailbox.heard(0).kind() == Kind::round_over);
}

TEST_CASE_METHOD(World, "in a direct chat, steps gives up") {
  const auto round = solo.says("play");
  CHECK(solo.says(round.hand()).kind() == Kind::error);
  CHECK(solo.says("steps").kinds() == Kinds{Kind::steps, Kind::round_over});
  CHECK(solo.says(round.solution()).kind() == Kind::late);
}

TEST_CASE_METHOD(World, "a match has standings between its rounds and a podium at its end") {
  auto heard = ann.says("/play hard 3");
  heard = bo.says(heard.solution());
  CHECK(heard.kinds() == Kinds{Kind::correct, Kind::leaderboard, Kind::round_started});
  bot.advance(90s);
  CHECK(mailbox.heard(0).kinds() ==
        Kinds{Kind::round_over, Kind::leaderboard, Kind::round_started});
  bot.advance(80s);
  heard = cy.says(mailbox.heard(0).solution());
  CHECK(heard.kinds() == Kinds{Kind::correct, Kind::match_over});
  CHECK_THAT(heard.text(), has("🥇 Bo") && has("🥈 Cy"));
}

TEST_CASE_METHOD(World, "a match that nobody answers stops after two rounds") {
  ann.says("/play 10");
  bot.advance(90s);
  settle();
  bot.advance(90s);
  CHECK(mailbox.heard(1).kinds() == Kinds{Kind::round_over, Kind::match_over});
}

TEST_CASE("where nothing can be pushed, a timeout rides on the next reply and the match waits") {
  World world(game::Reach::never);
  const auto first = world.ann.says("/play 3");
  world.bot.advance(1h);
  CHECK(world.bo.says("lunch, anyone?").silence());
  const auto heard = world.bo.says(first.solution());
  CHECK(heard.kinds() ==
        Kinds{Kind::late, Kind::round_over, Kind::leaderboard, Kind::round_started});
  world.bot.advance(89s);
  CHECK(world.bo.says(heard.solution()).kind() == Kind::correct);
}

TEST_CASE_METHOD(World, "the week's ranking starts afresh on Monday") {
  bo.says(ann.says("/play").solution());
  bot.advance(std::chrono::days{7});
  cy.says(ann.says("/play").solution());
  CHECK(ann.says("/top").replies[0].entries->size() == 2);
  const auto week = ann.says("/top week").replies[0].entries.value();
  REQUIRE(week.size() == 1);
  CHECK(week[0].name == "Cy");
}

TEST_CASE_METHOD(World, "direct players are ranked together once they choose a name") {
  solo.says(solo.says("play").solution());
  CHECK(alone("Other").says("top").replies[0].entries->empty());
  solo.says("name 小明");
  CHECK(alone("Other").says("top").replies[0].entries->at(0).name == "小明");
}

TEST_CASE_METHOD(World, "an admin can quieten the bot, and so can anyone where roles are unknown") {
  admin.says("/set listen commands");
  CHECK(ann.says("3 3 8 8").silence());
  CHECK(ann.says("/solve 3 3 8 8").kind() == Kind::solutions);
  const auto off = in_group("Dee", "group", game::Role::unknown).says("/set listen off");
  CHECK(ann.says("/solve 3 3 8 8").silence());
  admin.says(off.suggestion());
  CHECK(ann.says("3 3 8 8").kind() == Kind::solutions);
}

TEST_CASE_METHOD(World, "an answer is late for any round of the last ten seconds") {
  const auto first = ann.says("/play 3").solution();
  bo.says(bo.says(first).solution());
  CHECK(cy.says(first).kinds() == Kinds{Kind::late});
}

TEST_CASE_METHOD(World, "two votes stop a match, though they come in different rounds") {
  ann.says("/play 5");
  bo.says("/stop");
  ann.says("skip");
  CHECK(cy.says("/stop").kinds() == Kinds{Kind::round_over, Kind::match_over});
}

TEST_CASE_METHOD(World, "next keeps a level that was named, and otherwise follows the setting") {
  solo.says("play hard");
  CHECK_THAT(solo.says("next").text(), has("(hard)"));
  solo.says("set level easy");
  CHECK_THAT(solo.says("next").text(), has("(easy)"));
}

TEST_CASE_METHOD(World, "a right answer with a negative exponent wins") {
  solo.says("set powers on");
  solo.says("play 1 1 3 8");
  CHECK(solo.says("8/3^(-1)*1").kind() == Kind::correct);
}

TEST_CASE_METHOD(World, "a bot that is silenced plays no further") {
  ann.says("/play 5");
  admin.says("/set listen off");
  CHECK(count("chats WHERE deadline IS NOT NULL") == 0);
}
