#include "bot/wording/tags.hpp"
#include "tests/service/world.hpp"

using namespace bot24;
using namespace bot24::test;

namespace {

Person going_by(Person person, const std::string& nickname) {
  person.envelope.user.name = nickname;
  return person;
}

std::int64_t leaders_wins(const Heard& ranking) {
  const auto& entries = ranking.replies.at(0).entries.value();
  return entries.empty() ? 0 : entries.front().wins;
}

}  // namespace

TEST_CASE_METHOD(World, "a nickname shows only in the chat where it was used") {
  bo.says(ann.says("/daily").solution());
  bo.says(ann.says("/play 3").solution());
  for (const Person& elsewhere : {in_group("Bo", "parents"), alone("Bo")})
    going_by(elsewhere, "Bo 13800138000").says("/play");
  for (const auto* command : {"/top", "/top week", "/top daily", "/daily", "/stop"})
    CHECK_THAT(ann.says(command).text(), has("Bo") && !has("138"));
  CHECK_THAT(solo.says("top daily").text(), has("Player ") && !has("Bo"));

  going_by(bo, "Bob").says("/top");
  going_by(bo, "").says("/play");
  CHECK_THAT(ann.says("/top").text(), has("Bob"));
  CHECK_THAT(going_by(in_group("Bo", "third"), "").says("/stats").text(), has("Player "));
}

TEST_CASE_METHOD(World, "a player without a name is never shown by their id") {
  Person caller = going_by(bo, "");
  caller.envelope.user.id = GENERATE("+8613800138000", "bo@example.org");
  const auto won = caller.says(ann.says("/play").solution());
  const auto name = ann.says("/top").replies.at(0).entries.value().at(0).name;
  CHECK_THAT(name, Catch::Matchers::Matches("Player [0-9a-f]{4}") && !has("8000"));
  CHECK(won.text().starts_with(name + ": "));
  bot.restart();
  CHECK_THAT(ann.says("/top").text(), has(name));
}

TEST_CASE("a tag cannot be worked out from an id without the store's secret", "[sqlite]") {
  CHECK(wording::Tags("one").of("13800138000") != wording::Tags("two").of("13800138000"));
}

TEST_CASE_METHOD(World, "every player of a large match is named in its entries") {
  admin.says("/set pause off");
  auto round = ann.says("/play 30");
  for (int player = 0; player < 30; ++player)
    round = in_group("P" + std::to_string(player)).says(round.solution());
  const auto entries = round.replies.back().entries.value();
  REQUIRE(entries.size() == 30);
  for (const auto& entry : entries) CHECK("id-" + entry.name == entry.user);
}

TEST_CASE_METHOD(World, "a new season keeps the old one, and writes no score") {
  CHECK_THAT(ann.says("/top last season").text(), has("No season has ended"));
  bo.says(ann.says("/play").solution());
  const auto points = bo.points();
  const auto old_rows = count("scores WHERE board = 'group'");
  for (int twice = 0; twice < 2; ++twice) admin.says(admin.says("/reset scores").suggestion());
  CHECK(count("scores WHERE board = 'group'") == old_rows);
  CHECK(count("scores") == old_rows);
  CHECK(leaders_wins(ann.says("/top")) + leaders_wins(ann.says("/top week")) == 0);

  cy.says(ann.says("/play").solution());
  CHECK_THAT(ann.says("/top").text(), has("Cy") && !has("Bo"));
  for (const auto* command : {"/top last season", "/排行榜 上赛季"})
    CHECK_THAT(ann.says(command).text(), has("Bo") && !has("Cy"));
  CHECK(bo.says("/stats").replies.at(0).points == points);
}

TEST_CASE_METHOD(World, "nothing earned is lost to a clock that is wrong for a while") {
  const auto solve_daily = [&] { return solo.says(solo.says("daily").solution()); };
  solo.says("name Ace");
  for (int day = 0; day < 10; ++day) {
    bot.advance(24h);
    solve_daily();
  }
  bo.says(ann.says("/play").solution());

  const std::chrono::days error{GENERATE(-400, -5, -3, 3, 5)};
  CAPTURE(error.count());
  bot.advance(error);
  solo.says("stats");
  solo.says("play");
  if (error.count() > -10) solve_daily();
  bo.says(ann.says("/play").solution());
  bot.advance(-error);

  CHECK_THAT(solo.says("stats").text(), has("streak: 10 days") && has("1 freeze"));
  CHECK(leaders_wins(ann.says("/top today")) == 1);
  CHECK(leaders_wins(ann.says("/top week")) >= 1);
  CHECK_THAT(solo.says("top daily").text(), has("Ace"));
  solo.says("stop");
  CHECK(solve_daily().kind() == Kind::late);
  bot.advance(24h);
  CHECK(solve_daily().replies.at(0).streak == 11);
}

TEST_CASE_METHOD(World, "past days, weeks and months are pruned, and the totals stay") {
  bo.says(ann.says("/play").solution());
  bot.advance(98 * 24h);
  CHECK(count("scores") == 1);
  CHECK(bo.points() > 0);
}

TEST_CASE_METHOD(World, "a start under a clock that is months ahead prunes no ranking") {
  bo.says(ann.says("/play").solution());
  bot.advance(0s);
  const auto before = bot.store().number("SELECT instant FROM believed_time");
  bot.restart(90 * 24h);
  while (bot.store().number("SELECT instant FROM believed_time") == before) ann.says("/top");
  CHECK(game::Duration{bot.store().number("SELECT instant FROM believed_time") - before} == 2h);
  bot.restart(-90 * 24h);
  CHECK(leaders_wins(ann.says("/top today")) == 1);
}
