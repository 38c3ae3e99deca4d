// What the service does when its store, its clock or a platform lets it down.
#include "tests/service/world.hpp"
#include "tests/support/log_lines.hpp"

using namespace bot24;
using namespace bot24::test;

namespace {

void replace_in(World& world, const std::string& table, const std::string& column,
                const std::string& old_text, const std::string& new_text) {
  REQUIRE(world.bot.store().connect()->finds("UPDATE " + table + " SET " + column + " = replace(" +
                                                 column + ", $1, $2) WHERE replace(" + column +
                                                 ", $1, $2) <> " + column + " RETURNING 1",
                                             {old_text, new_text}));
}

}  // namespace

TEST_CASE_METHOD(World, "a value that cannot be read costs only its own field") {
  admin.says("/set level hard");
  admin.says("/set seconds 30");
  admin.says("/subscribe 11:00");
  const auto round = ann.says("/play");
  const std::string value = GENERATE(R"("wizard")", "7", "null", "{}");
  replace_in(*this, "chats", "state", R"("level":"hard")", R"("level":)" + value);
  CHECK(bo.says(round.solution()).kind() == Kind::correct);
  CHECK_THAT(admin.says("/set").text(), has("level: any") && has("30"));
  CHECK(count("chats WHERE daily_push IS NOT NULL") == 1);
}

TEST_CASE_METHOD(World, "a round without a hand that can be played is dropped") {
  admin.says("/set seconds 30");
  ann.says("/play 3 3 8 8");
  replace_in(*this, "chats", "state", "[3,3,8,8]", R"("gone")");
  CHECK_THAT(ann.says("/play").text(), has("New hand") && has("30 s"));
}

TEST_CASE_METHOD(World, "a damaged player costs only their own record") {
  bo.says(ann.says("/play").solution());
  cy.says(ann.says("/play").solution());
  bot.store().connect()->run("UPDATE players SET record = '{oops' WHERE id = 'id-Bo'");
  CHECK_THAT(ann.says("/top").text(), has("Cy") && has("Bo"));
  bo.says("/forget me");
  CHECK_THAT(bo.says("/forget me confirm").text(), has("erased"));
  CHECK(count("players WHERE id = 'id-Bo'") + count("scores WHERE player = 'id-Bo'") == 0);
}

TEST_CASE("a damaged reply, push or puzzle costs only itself") {
  World world(game::Reach::never);
  const auto daily = world.solo.says("daily").hand();
  world.ann.says("/play", "deal");
  world.bot.advance(90s);
  const auto store = world.bot.store().connect();
  store->run("UPDATE messages SET replies = 'oops'");
  store->run("UPDATE outbox SET replies = 'oops'");
  store->run("UPDATE puzzles SET hand = 'oops'");
  CHECK(world.ann.says("/play", "deal").silence());
  CHECK(world.ann.says("/play").kinds() == Kinds{Kind::round_started});
  CHECK(world.solo.says("daily").hand() == daily);
}

TEST_CASE("a fault in the rules is not taken for the store's") {
  const LogLines log;
  World world;
  world.ann.says("/daily");
  world.ann.says("/daily yesterday");
  world.ann.says("/answer");
  // The rules count on yesterday's puzzle having a solution.
  world.bot.store().connect()->run("UPDATE puzzles SET hand = '[1,1,1,1]'");
  CHECK_THAT(world.ann.says("/daily").text(), has("went wrong on my side"));
  CHECK(log.count("a message could not be played") == 1);
  CHECK(log.count("store: cannot") == 0);
}

TEST_CASE_METHOD(World, "rankings and records do not wait for the writer") {
  bo.says(ann.says("/play").solution());
  const auto other = bot.store().block_writes();
  CHECK_THAT(ann.says("/top").text(), has("Bo"));
  CHECK(bo.says("/stats").replies.at(0).wins == 1);
}

TEST_CASE_METHOD(World, "a round whose deal is refused still ends") {
  mailbox.script({service::Delivery::Result::refused, "status 400"});
  ann.envelope.route = chat::Route::outbox;
  ann.says("/play");
  settle();
  bot.advance(90s);
  CHECK(mailbox.heard(1).kind() == Kind::round_over);
}

TEST_CASE("the last of three quick deals arrives with all its time") {
  World world(game::Reach::always, {{"game.round_seconds", "3"}}, {.group = 4s});
  world.ann.envelope.route = chat::Route::outbox;
  for (const auto* command : {"/play", "/next", "/next"}) world.ann.says(command);
  for (std::int64_t waiting = 2; waiting > 0; --waiting) {
    world.bot.advance_until([&] { return world.count("outbox") <= waiting; }, 0s);
    world.bot.advance(4s);
  }
  world.settle();
  world.bot.advance(2s);
  CHECK(world.bo.says(world.mailbox.heard(2).solution()).kind() == Kind::correct);
}

TEST_CASE_METHOD(World, "a clock that was ahead leaves no player or round behind") {
  const std::chrono::days jump{GENERATE(7, 365)};
  bot.advance(jump);
  bo.says(ann.says("/play").solution());
  in_group("Cy", "away").says("/play");
  bot.advance(-jump);
  bot.advance(90s);
  CHECK(mailbox.heard(0).kind() == Kind::round_over);
  bo.says(ann.says("/play").solution());
  CHECK(ann.says("/top week").replies.at(0).entries.value().at(0).wins == 1);
  CHECK(ann.says("/top").replies.at(0).entries.value().at(0).wins == 2);
}

TEST_CASE("a daily post that names a forgotten solver still comes, without the name") {
  World world(game::Reach::never);
  world.admin.says("/subscribe 09:00");
  world.bo.says(world.ann.says("/daily").solution());
  world.bot.advance(24h);
  REQUIRE(world.count("outbox WHERE replies LIKE '%id-Bo%'") == 1);
  const Person direct = world.alone("Bo");
  direct.says(direct.says("forget me").suggestion());
  const auto heard = world.ann.says("/stats");
  CHECK(heard.kinds() == Kinds{Kind::stats, Kind::daily});
  CHECK_THAT(heard.text(), has("Solved by: 🥇 Someone") && !has("Bo"));
}

TEST_CASE("forget me finds the name in other people's chats") {
  World world(game::Reach::never);
  const Person zaphod = world.alone("Zaphod");
  zaphod.says("name Zaphod");
  zaphod.says(zaphod.says("play").solution());
  SECTION("in a ranking that was stored with a held push") {
    world.solo.says("subscribe 11:00");
    world.bot.advance(1h);
    REQUIRE(world.solo.says("top").kinds() == Kinds{Kind::leaderboard, Kind::daily});
  }
  SECTION("in a ranking that waits in the outbox") {
    world.solo.envelope.route = chat::Route::outbox;
    world.solo.says("top");
  }
  SECTION("in a group's push, whose other replies stay") {
    world.in_group("Zaphod").says(world.ann.says("/play 3").solution());
    world.bot.advance(90s);
  }
  SECTION("in the reply to a group's name command") {
    Person member = world.in_group("Zaphod");
    member.envelope.route = chat::Route::outbox;
    member.says("/name Zaphod");
  }
  const auto traces = [&] {
    return world.count("messages WHERE replies LIKE '%Zaphod%' AND chat <> 'with-Zaphod'") +
           world.count("outbox WHERE replies LIKE '%Zaphod%'");
  };
  REQUIRE(traces() > 0);
  const auto timeouts = world.count("outbox WHERE replies LIKE '%round_over%'");
  zaphod.says(zaphod.says("forget me").suggestion());
  CHECK(traces() + world.count("mentions") == 0);
  CHECK(world.count("outbox WHERE replies LIKE '%round_over%'") == timeouts);
}
