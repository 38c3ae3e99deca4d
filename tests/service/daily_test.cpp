#include <cctz/time_zone.h>
#include <fmt/format.h>

#include "tests/service/world.hpp"

using namespace bot24;
using namespace bot24::test;

TEST_CASE_METHOD(World, "everyone has the same daily puzzle, and solving it builds a streak") {
  const auto monday = solo.says("daily");
  CHECK(monday.replies[0].date == "2027-01-04");
  CHECK(ann.says("/每日一题").hand() == monday.hand());
  alone("Early").says(monday.solution());
  solo.says("hint");
  const auto solved = solo.says(monday.solution());
  CHECK(solved.kind() == Kind::correct);
  CHECK_THAT(solved.text(), has("1 person solved it before") && has("✅ 1 hint · 🔥 1 day") &&
                                !has(monday.solution()));
  CHECK(solo.says(monday.solution()).kind() == Kind::late);

  bot.advance(24h);
  const auto tuesday = solo.says("daily");
  CHECK_THAT(tuesday.text(), has(monday.solution()));
  in_group("Solo").says("/daily");
  in_group("Solo").says(tuesday.solution());
  CHECK(solo.says("stats").replies[0].streak == 2);
  bot.advance(48h);
  CHECK_THAT(solo.says("stats").text(), has("0 days (best: 2 days)"));
}

TEST_CASE_METHOD(World, "the daily puzzle can be answered during a round") {
  const auto daily = solo.says("daily");
  const auto round = solo.says("play");
  CHECK(solo.says(daily.solution()).replies[0].streak == 1);
  CHECK(solo.says(round.solution()).kind() == Kind::correct);
}

TEST_CASE_METHOD(World, "its solution is guarded only where it was shown") {
  const auto daily = ann.says("/daily");
  CHECK(solo.says(daily.hand()).kind() == Kind::solutions);
  bo.says(daily.solution());
  for (const auto& request : {daily.hand(), daily.hand(), "/steps " + daily.hand(),
                              "/play " + daily.hand(), "/solve 1 " + daily.hand()}) {
    CHECK(bo.says(request).kinds() == Kinds{Kind::error});
  }
}

TEST_CASE_METHOD(World, "a direct chat is warned once, and asking again forfeits the day") {
  const auto daily = solo.says("daily");
  CHECK(solo.says("steps").kind() == Kind::error);
  SECTION("heeding it") { CHECK(solo.says(daily.solution()).kind() == Kind::correct); }
  SECTION("asking again") {
    CHECK(solo.says(daily.hand()).kind() == Kind::solutions);
    CHECK(solo.says(daily.solution()).kind() == Kind::late);
    CHECK(solo.says("stats").replies[0].streak == 0);
  }
}

TEST_CASE_METHOD(World, "a group credits its first solver, and names them the next day") {
  admin.says("/subscribe 11:00");
  bot.advance(1h);
  const auto answer = mailbox.heard(0).solution();
  CHECK_THAT(mailbox.heard(0).text(), has("direct chat"));
  CHECK(bo.says(answer).kind() == Kind::correct);
  CHECK(cy.says(answer).kind() == Kind::late);
  CHECK(alone("Cy").says(answer).replies[0].streak == 1);
  bot.advance(24h);
  CHECK_THAT(mailbox.heard(1).text(), has(answer) && has("Bo solved"));
}

TEST_CASE_METHOD(World, "yesterday's puzzle counts until its solution is shown") {
  const auto yesterday = solo.says("daily");
  bot.advance(24h);
  const std::string first = GENERATE("top", "daily", "steps");
  solo.says(first);
  solo.says(yesterday.solution());
  CHECK(solo.says("stats").replies[0].streak == (first == "top" ? 1 : 0));
}

TEST_CASE_METHOD(World, "subscribing says when the first push comes") {
  CHECK_THAT(solo.says("subscribe").text(),
             has("08:00 (Asia/Shanghai)") && has("tomorrow, 2027-01-05"));
  CHECK_THAT(solo.says("订阅 晚上8点半").text(), has("今天（2027-01-04）20:30"));
  CHECK(solo.says("subscribe 7am Mars/Olympus").kind() == Kind::error);
  CHECK_THAT(solo.says("订阅").text(), has("20:30（北京时间）"));
  CHECK(ann.says("/subscribe").kind() == Kind::error);
}

TEST_CASE_METHOD(World, "changing the time or the zone repeats no push and breaks no streak") {
  solo.says("subscribe 11:00");
  bot.advance(1h);
  solo.says(mailbox.heard(0).solution());
  for (const auto* change :
       {"subscribe 12:00", "unsubscribe", "subscribe 13:30", "set zone America/Los_Angeles"}) {
    solo.says(change);
    bot.advance(1h);
  }
  // It is Sunday night in Los Angeles, and Monday's puzzle has been pushed.
  bot.advance(24h);
  settle();
  CHECK(mailbox.letters().size() == 1);
  bot.advance(15h);
  CHECK(mailbox.heard(1).replies[0].date == "2027-01-05");

  CHECK(solo.says("set zone Pacific/Kiritimati").kind() == Kind::settings);
  CHECK(solo.says(solo.says("daily").solution()).replies[0].streak == 2);
}

TEST_CASE("a push that cannot be sent waits that day, unless the puzzle is shown first") {
  World world(game::Reach::never);
  const auto hand = world.ann.says("/daily").hand();
  CHECK_THAT(world.solo.says("subscribe 11:00").text(), has("can't write first"));
  world.bot.advance(1h);
  SECTION("it rides") {
    CHECK(world.solo.says(hand).kinds() == Kinds{Kind::solutions, Kind::daily});
  }
  SECTION("it is shown") { CHECK(world.solo.says("daily").kinds() == Kinds{Kind::daily}); }
  SECTION("its date ends") { world.bot.advance(13h); }
  CHECK(world.solo.says("help").kinds() == Kinds{Kind::help});
}

TEST_CASE_METHOD(World, "a clock that was a year ahead does not silence the pushes") {
  solo.says("subscribe 11:00");
  bot.advance(std::chrono::days{365} + 1h);
  settle();
  bot.advance(-std::chrono::days{365});
  CHECK(mailbox.heard(1).replies[0].date == "2027-01-04");
}

namespace {

struct Subscriber {
  std::string zone;
  int hour;
  int minute;

  /// The local date, if the clocks have passed the time on it. They may have gone back since.
  std::optional<std::string> date_due(game::Instant now) const {
    cctz::time_zone clocks;
    cctz::load_time_zone(zone, &clocks);
    const cctz::civil_day today(cctz::convert(now, clocks));
    const auto time = cctz::civil_second(today.year(), today.month(), today.day(), hour, minute);
    const auto passed = [&](game::Instant then) { return cctz::convert(then, clocks) >= time; };
    if (!passed(now) && !passed(now - 30min) && !passed(now - 1h)) return std::nullopt;
    return cctz::format("%F", now, clocks);
  }
};

}  // namespace

TEST_CASE_METHOD(World,
                 "over a year of restarts, each chat gets one push on each date that it can") {
  // Times that are skipped, repeated, and at both ends of the day.
  const std::vector<Subscriber> subscribers{
      {"America/New_York", 2, 30},    {"Europe/London", 1, 30},  {"America/Santiago", 0, 0},
      {"Australia/Lord_Howe", 1, 30}, {"Asia/Shanghai", 23, 30}, {"Pacific/Kiritimati", 8, 0}};
  using Pushes = std::multiset<std::pair<std::string, std::string>>;
  std::set<Pushes::value_type> expected;
  std::set<Pushes::value_type> past_when_subscribing;
  for (const auto& [zone, hour, minute] : subscribers) {
    const auto request = fmt::format("subscribe {}:{:02} {}", hour, minute, zone);
    REQUIRE(alone(zone).says(request).kind() == Kind::subscribed);
  }
  for (const auto& subscriber : subscribers) {
    const auto date = subscriber.date_due(bot.now());
    if (date) past_when_subscribing.emplace("with-" + subscriber.zone, *date);
  }

  std::mt19937 random(24);
  int restarts = 0;
  while (bot.now() < RunningBot::start_time + std::chrono::days{366}) {
    if (random() % 60 == 0) {
      bot.restart(30min * (random() % 150));
      ++restarts;
    } else {
      bot.advance(30min * (1 + (random() % 16)));
    }
    for (const auto& subscriber : subscribers) {
      const auto date = subscriber.date_due(bot.now());
      if (date && !past_when_subscribing.contains({"with-" + subscriber.zone, *date})) {
        expected.emplace("with-" + subscriber.zone, *date);
      }
    }
    mailbox.wait_for(expected.size());
  }

  settle();
  Pushes pushed;
  for (const auto& [push, at] : mailbox.letters())
    pushed.emplace(push.chat.id, push.replies.at(0).date.value());
  CHECK(pushed == Pushes(expected.begin(), expected.end()));
  CHECK(restarts > 10);
  CHECK(expected.size() > 1500);
  CHECK(expected.size() < 366 * subscribers.size());
}

TEST_CASE_METHOD(World, "another target gives nothing away, and another zone lifts no guard") {
  const auto daily = solo.says("daily");
  CHECK(solo.says(daily.hand() + " = 10").kind() != Kind::error);
  ann.says("/daily");
  admin.says("/set zone UTC-12");
  CHECK(ann.says(daily.hand()).kind() == Kind::error);
}

TEST_CASE_METHOD(World, "someone who solved it elsewhere does not use up a group's credit") {
  const auto answer = ann.says("/daily").solution();
  alone("Ann").says(answer);
  CHECK(ann.says(answer).kind() == Kind::late);
  CHECK(bo.says(answer).kind() == Kind::correct);
}
