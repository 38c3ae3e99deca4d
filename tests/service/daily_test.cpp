#include <cctz/time_zone.h>
#include <fmt/format.h>

#include "bot/game/daily/zone.hpp"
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

TEST_CASE_METHOD(World, "the day's ranking goes by hints, then by the time from first seeing it") {
  const auto ids_on = [](const Heard& ranking) {
    std::vector<std::string> ids;
    for (const auto& entry : ranking.replies.at(0).entries.value()) ids.push_back(entry.user);
    return ids;
  };
  CHECK_THAT(solo.says("top daily").text(), has("Nobody has solved it"));
  const auto answer = alone("Ann").says("daily").solution();
  alone("Ann").says("name Annie");
  alone("Cy").says("daily");
  alone("Cy").says("hint");
  alone("Cy").says(answer);
  bot.advance(50s);
  alone("Ann").says("daily");
  alone("Ann").says(answer);
  alone("Bo").says("daily");
  bot.advance(20s);
  alone("Bo").says(answer);
  alone("Reader").says(answer);
  alone("Looker").says(bo.says("/daily").hand());
  alone("Looker").says(answer);

  const auto ranking = alone("Cy").says("排行榜 每日一题");
  CHECK(ids_on(ranking) == std::vector<std::string>{"id-Bo", "id-Ann", "id-Reader", "id-Cy"});
  CHECK_THAT(ranking.text(), has("🥇 玩家") && has("：没用提示，20 秒") &&
                                 has("Annie：没用提示，50 秒") && has("4. 你：提示 1 次") &&
                                 !has("Bo"));
  CHECK_THAT(bo.says("/top daily").text(), has("🥇 Bo") && !has("Annie"));

  alone("Bo").is_forgotten();
  CHECK(ids_on(solo.says("top daily")).size() == 3);
  bot.advance(24h);
  CHECK(ids_on(solo.says("top daily")).empty());
  bot.advance(7 * 24h);
  CHECK(count("daily_solvers") == 0);
}

TEST_CASE_METHOD(World, "a member who answers in a direct chat is timed from the group's post") {
  const auto answer = ann.says("/daily").solution();
  bo.says("/set");
  bot.advance(30s);
  alone("Bo").says(answer);
  CHECK_THAT(ann.says("/top daily").text(), has("Bo — no hints, 30 s"));
}

TEST_CASE_METHOD(World, "a push shows yesterday's solution only to those who solved it") {
  for (const auto* name : {"Done", "Undone"}) alone(name).says("subscribe 9:00");
  const auto answer = bo.says("/daily").solution();
  in_group("Done").says(answer);
  bot.advance(24h);
  for (const auto& letter : mailbox.letters(2)) {
    const bool shows_it = letter.push.replies.at(0).text.find(answer) != std::string::npos;
    CHECK(shows_it == (letter.push.chat.id == "with-Done"));
  }
}

TEST_CASE_METHOD(World, "practice outlasts a restart, and is erased with its player") {
  const auto missed = solo.says("practice");
  solo.says("skip");
  bot.restart(24h);
  CHECK(solo.says("stats").replies.at(0).rating.has_value());
  CHECK(solo.says("practice").hand() == missed.hand());
  solo.is_forgotten();
  CHECK(count("players") == 0);
  CHECK_FALSE(solo.says("stats").replies.at(0).rating.has_value());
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
  /// As they subscribe, and as the calendar names those days.
  std::string wish;
  std::string days = "Mon Tue Wed Thu Fri Sat Sun";

  /// The local date, if the clocks have passed the time on it. They may have gone back since.
  std::optional<std::string> date_due(game::Instant now) const {
    cctz::time_zone clocks;
    cctz::load_time_zone(zone, &clocks);
    const cctz::civil_day today(cctz::convert(now, clocks));
    const auto time = cctz::civil_second(today.year(), today.month(), today.day(), hour, minute);
    const auto passed = [&](game::Instant then) { return cctz::convert(then, clocks) >= time; };
    if (!passed(now) && !passed(now - 30min) && !passed(now - 1h)) return std::nullopt;
    if (days.find(cctz::format("%a", now, clocks)) == std::string::npos) return std::nullopt;
    return cctz::format("%F", now, clocks);
  }
};

/// The rule of streaks, told a day at a time.
struct Diary {
  int streak = 0;
  int freezes = 0;
  int freezes_spent = 0;
  int streaks_lost = 0;
  std::optional<game::Date> last;

  void solve(game::Date date) {
    for (auto missed = last.value_or(date) + game::one_day; missed < date;
         missed += game::one_day) {
      if (freezes > 0) {
        --freezes;
        ++freezes_spent;
      } else if (std::exchange(streak, 0) > 0) {
        ++streaks_lost;
      }
    }
    if (++streak % 7 == 0) freezes = std::min(freezes + 1, 2);
    last = date;
  }
};

}  // namespace

TEST_CASE_METHOD(World,
                 "over a year of restarts, each chat gets a push on each of its days, and freezes "
                 "keep streaks") {
  // Times that are skipped, repeated, and at both ends of the day.
  const std::vector<Subscriber> subscribers{
      {"America/New_York", 2, 30},
      {"Europe/London", 1, 30},
      {"America/Santiago", 0, 0},
      {"Australia/Lord_Howe", 1, 30},
      {"Asia/Shanghai", 23, 30},
      {"Pacific/Kiritimati", 8, 0},
      {"Europe/Berlin", 2, 30, "sundays", "Sun"},
      {"America/Denver", 23, 30, "kids weekdays", "Mon Tue Wed Thu Fri"}};
  using Pushes = std::multiset<std::pair<std::string, std::string>>;
  std::set<Pushes::value_type> expected;
  std::set<Pushes::value_type> past_when_subscribing;
  for (const auto& [zone, hour, minute, wish, days] : subscribers) {
    const auto request = fmt::format("subscribe {} {}:{:02} {}", wish, hour, minute, zone);
    REQUIRE(alone(zone).says(request).kind() == Kind::subscribed);
  }
  for (const auto& subscriber : subscribers) {
    const auto date = subscriber.date_due(bot.now());
    if (date) past_when_subscribing.emplace("with-" + subscriber.zone, *date);
  }

  std::mt19937 random(24);
  int restarts = 0;
  Diary diary;
  std::set<game::Date> solved_dates;
  std::optional<game::Date> last_visit;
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

    const auto today = game::local_date(bot.now(), "Asia/Shanghai");
    if (std::exchange(last_visit, today) == today || random() % 12 == 0) continue;
    diary.solve(today);
    solved_dates.insert(today);
    const auto solved = solo.says(solo.says(random() % 2 == 0 ? "daily" : "daily kids").solution());
    const auto days =
        std::distance(solved_dates.upper_bound(today - std::chrono::weeks{1}), solved_dates.end());
    REQUIRE_THAT(solo.says("stats week").text(), has(fmt::format("solved {} hand", days)));
    REQUIRE(solved.replies.at(0).streak == diary.streak);
    REQUIRE_THAT(solved.text(),
                 has(diary.freezes == 0 ? ")\n" : fmt::format("🧊 {} freeze", diary.freezes)));
  }

  settle();
  Pushes pushed;
  for (const auto& [push, at, result] : mailbox.letters()) {
    const chat::Reply& post = push.replies.at(0);
    pushed.emplace(push.chat.id, post.date.value());
    CHECK((post.puzzle.value().numbers ==
           game::kids_daily_puzzle(game::parse_iso_date(*post.date).value()).hand) ==
          (push.chat.id == "with-America/Denver"));
  }
  CHECK(pushed == Pushes(expected.begin(), expected.end()));
  CHECK(restarts > 10);
  CHECK(diary.freezes_spent > 10);
  CHECK(diary.streaks_lost > 3);
  CHECK(expected.size() > 1500);
  CHECK(expected.size() < 366 * subscribers.size());
}
