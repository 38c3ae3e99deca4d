#include "tests/service/world.hpp"

using namespace bot24;
using namespace bot24::test;

TEST_CASE_METHOD(World, "a timeout pushes a solution, in the language of the command") {
  const auto round = ann.says("/开始");
  bot.advance(89s);
  CHECK(count("outbox") + mailbox.letters().size() == 0);
  bot.advance(1s);
  CHECK(mailbox.heard(0).kinds() == Kinds{Kind::round_over});
  CHECK_THAT(mailbox.heard(0).text(), has("时间到") && has(round.taught()));
}

TEST_CASE_METHOD(World, "an answer after the deadline is late, even before the timer fires") {
  const auto round = ann.says("/play");
  bot.set_clock(bot.now() + 91s);
  CHECK(bo.says(round.solution()).kind() == Kind::late);
  CHECK(bo.points() == 0);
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

TEST_CASE("a match that waited goes on in the language in which it began") {
  World world(game::Reach::never);
  world.ann.says("/开始 3");
  world.bot.advance(1h);
  CHECK(world.bo.says("1 4 5 6").replies.back().language == "zh");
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

TEST_CASE_METHOD(World, "an admin can quieten the bot, and a member cannot") {
  for (const auto* command : {"/set listen off", "/subscribe", "/unsubscribe"}) {
    CHECK_THAT(ann.says(command).text(), has("Only an admin"));
  }
  CHECK(ann.says("/set").kind() == Kind::settings);
  admin.says("/set listen commands");
  CHECK(ann.says("3 3 8 8").silence());
  CHECK(ann.says("/solve 3 3 8 8").kind() == Kind::solutions);
  const auto off = admin.says("/set listen off");
  CHECK(ann.says("/solve 3 3 8 8").silence());
  admin.says(off.suggestion());
  CHECK(ann.says("3 3 8 8").kind() == Kind::solutions);
}

TEST_CASE_METHOD(World, "a bot that is silenced plays no further") {
  ann.says("/play 5");
  admin.says("/set listen off");
  CHECK(count("chats WHERE deadline IS NOT NULL") == 0);
}

TEST_CASE_METHOD(World, "each ranking starts afresh with its period") {
  const auto ranked = [&](const std::string& period) {
    return ann.says("/top " + period).replies.at(0).entries.value().size();
  };
  bo.says(ann.says("/play").solution());
  bot.advance(13h + 59min);
  CHECK(ranked("today") == 1);
  bot.advance(1min);
  CHECK(ranked("today") == 0);
  bot.advance(std::chrono::days{26});
  const auto gain = bo.says(ann.says("/play").solution()).replies.at(0).points;
  CHECK(ann.says("/排行榜 今日").replies.at(0).entries.value().at(0).points == gain);
  CHECK(ann.says("/top month").replies.at(0).entries.value().at(0).wins == 2);
  bot.advance(24h);
  CHECK(ranked("month") == 0);
  CHECK(ranked("") == 1);
}

TEST_CASE_METHOD(World, "an admin starts a new season, and everyone keeps their own total") {
  bo.says(ann.says("/play").solution());
  const Person elsewhere = in_group("Bo", "other");
  elsewhere.says(elsewhere.says("/play").solution());
  const auto total = bo.says("/stats").replies.at(0).points;
  CHECK_THAT(ann.says("/reset scores confirm").text(), has("Only an admin"));
  CHECK_THAT(solo.says("reset scores").text(), has("Only a group"));
  CHECK_THAT(admin.says("/reset scores confirm").text(), has("If you are sure"));
  const auto question = admin.says("/清空排行榜");
  CHECK(bo.points() > 0);
  CHECK_THAT(admin.says(question.suggestion()).text(), has("新赛季") && has("🥇 Bo"));
  for (const auto* top : {"/top", "/top today", "/top week", "/top month"}) {
    CHECK(ann.says(top).replies.at(0).entries.value().empty());
  }
  CHECK(elsewhere.points() > 0);
  CHECK(bo.says("/stats").replies.at(0).points == total);
}

TEST_CASE_METHOD(World, "a hand that was looked up in any chat does not score") {
  const auto round = ann.says("/play");
  const Person in_private = alone("Bo");
  const auto way = GENERATE(as<std::string>(), "", "steps ", "solve 1 ", "play ");
  in_private.says(way + round.hand());
  in_private.says("1 1 1 1");
  CHECK_THAT(bo.says(round.solution()).text(), has("just asked me"));
  // Being refused in the group is no lookup.
  cy.says(round.hand());
  CHECK(cy.says(round.solution()).kind() == Kind::correct);
}

TEST_CASE_METHOD(World, "a lookup is remembered for half an hour, and not for ever") {
  admin.says("/set seconds off");
  const auto round = ann.says("/play");
  alone("Bo").says(round.hand());
  bot.advance(30min);
  CHECK(bo.says(round.solution()).kind() == Kind::late);
  bot.advance(31min);
  CHECK(bo.says(round.solution()).kind() == Kind::correct);
}

TEST_CASE_METHOD(World, "a match's pause outlasts a restart") {
  CHECK(bo.says(ann.says("/play 50").solution()).kinds() == Kinds{Kind::correct});
  bot.restart(8s);
  CHECK(mailbox.heard(0).kinds() == Kinds{Kind::leaderboard, Kind::round_started});
  CHECK_THAT(mailbox.heard(0).text(), has("Round 2 of 50"));
}
