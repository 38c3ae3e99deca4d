#include "bot/game/daily/streak.hpp"

#include "tests/support/catch.hpp"

using namespace bot24::game;

namespace {

Date day(int number) { return Date{std::chrono::days{20'000 + number}}; }

Streak solved_on(std::initializer_list<int> days) {
  Streak streak;
  for (const int number : days) add_solved_date(streak, day(number));
  return streak;
}

int length_on(const Streak& streak, Date today) { return report_on(streak, today).length; }

Streak solved_from(int first, int last, Streak streak = {}) {
  for (int number = first; number <= last; ++number) add_solved_date(streak, day(number));
  return streak;
}

/// The last days of the calendar: `x` solved, `*` frozen.
std::string marks_up_to(const Streak& streak, Date today, std::size_t days) {
  std::string marks;
  for (const DayMark mark : report_on(streak, today).calendar)
    marks += ".x*"[static_cast<int>(mark)];
  return marks.substr(marks.size() - days);
}

}  // namespace

TEST_CASE("a streak counts dates in a row, and lives until a whole day is missed") {
  const auto streak = solved_on({1, 2, 3});
  CHECK(length_on(streak, day(3)) == 3);
  CHECK(length_on(streak, day(4)) == 3);
  CHECK(length_on(streak, day(5)) == 0);
}

TEST_CASE("a gap starts a new streak, and the best is kept") {
  const auto streak = solved_on({1, 2, 3, 5});
  CHECK(length_on(streak, day(5)) == 1);
  CHECK(report_on(streak, day(5)).best == 3);
}

TEST_CASE("yesterday's puzzle, solved after today's, closes the gap") {
  CHECK(length_on(solved_on({1, 2, 4, 3}), day(4)) == 4);
  CHECK(length_on(solved_on({1, 4, 3}), day(4)) == 2);
}

TEST_CASE("a date that a change of zone took away breaks no streak") {
  auto streak = solved_on({1, 2});
  excuse_skipped_dates(streak, day(3), day(4));
  add_solved_date(streak, day(4));
  CHECK(length_on(streak, day(4)) == 3);
}

TEST_CASE("a change of zone revives no dead streak") {
  auto streak = solved_on({1, 2});
  excuse_skipped_dates(streak, day(4), day(5));
  CHECK(length_on(streak, day(5)) == 0);
}

TEST_CASE("every seventh day earns a freeze, and two can be held") {
  Streak streak;
  std::vector<int> earned_on;
  for (int number = 1; number <= 30; ++number) {
    if (add_solved_date(streak, day(number))) earned_on.push_back(number);
  }
  CHECK(earned_on == std::vector{7, 14});
  CHECK(report_on(streak, day(30)).freezes == 2);
}

TEST_CASE("a freeze covers one missed day by itself") {
  const auto week = solved_from(1, 7);
  CHECK(report_on(week, day(8)).freezes == 1);
  CHECK(report_on(week, day(9)).freezes == 0);
  CHECK(length_on(week, day(9)) == 7);
  CHECK(length_on(week, day(10)) == 0);
  CHECK(length_on(solved_from(9, 9, week), day(9)) == 8);
  CHECK(marks_up_to(solved_from(9, 9, week), day(10), 11) == ".xxxxxxx*x.");
  CHECK(length_on(solved_from(10, 10, week), day(10)) == 1);
  CHECK(length_on(solved_from(17, 17, solved_from(1, 14)), day(17)) == 15);
  CHECK(length_on(solved_from(1, 6), day(8)) == 0);
}

TEST_CASE("solving yesterday's puzzle gives its freeze back, or joins the runs across one") {
  const auto week = solved_from(1, 7);
  const auto caught_up = report_on(solved_from(8, 8, solved_from(9, 9, week)), day(9));
  CHECK(caught_up.length == 9);
  CHECK(caught_up.freezes == 1);
  const auto joined = solved_from(9, 9, solved_from(10, 10, week));
  CHECK(length_on(joined, day(10)) == 9);
  CHECK(marks_up_to(joined, day(10), 4) == "x*xx");
  CHECK(report_on(solved_on({1, 2, 3, 4, 5, 7, 6}), day(7)).freezes == 1);
}

TEST_CASE("a streak from before there were freezes has those that it would have earned") {
  const Streak stored{.latest = {day(1), day(10), 10}, .best = 10};
  CHECK(report_on(stored, day(11)).freezes == 1);
  CHECK(length_on(solved_from(12, 12, stored), day(12)) == 11);
  CHECK(marks_up_to(stored, day(11), 12) == ".xxxxxxxxxx.");
}

TEST_CASE("the calendar has every run of four weeks, and the record no more") {
  Streak streak;
  for (int number = 0; number <= 400; number += 2) add_solved_date(streak, day(number));
  CHECK(marks_up_to(streak, day(400), calendar_days) == ".x.x.x.x.x.x.x.x.x.x.x.x.x.x");
  CHECK(streak.older.size() <= calendar_days / 2);
}

TEST_CASE("a date that is solved under a wrong clock costs no run and no freeze") {
  const int last = GENERATE(10, 40);
  const int error = GENERATE(-400, 2, 3, 9, 400);
  CAPTURE(last, error);
  const Streak earned = solved_from(1, last);
  const auto before = report_on(earned, day(last));
  const Streak streak = solved_from(last + error, last + error, earned);
  const auto after = report_on(streak, day(last));
  CHECK(after.length == last);
  CHECK(after.freezes == before.freezes);
  CHECK(length_on(solved_from(last + 1, last + 1, streak), day(last + 1)) >= last + 1);
}

TEST_CASE("a date that was solved ahead of its time counts once it has come") {
  auto streak = solved_from(11, 14, solved_from(15, 15, solved_from(1, 10)));
  CHECK(has_solved(streak, day(15)));
  CHECK_FALSE(has_solved(streak, day(16)));
  CHECK(length_on(solved_from(16, 40, streak), day(40)) == 40);
}

TEST_CASE("a streak goes on from its real run after weeks under a clock that was a year ahead") {
  const auto streak = solved_from(11, 30, solved_from(400, 420, solved_from(1, 10)));
  CHECK(length_on(streak, day(30)) == 30);
}
