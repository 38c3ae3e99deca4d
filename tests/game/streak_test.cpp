#include "bot/game/streak.hpp"

#include "tests/support/catch.hpp"

using namespace bot24::game;

namespace {

Date day(int number) { return Date{std::chrono::days{20'000 + number}}; }

Streak solved_on(std::initializer_list<int> days) {
  Streak streak;
  for (const int number : days) add_solved_date(streak, day(number));
  return streak;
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
  CHECK(streak.best == 3);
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

TEST_CASE("a date solved under a clock far ahead does not freeze the streak") {
  CHECK(length_on(solved_on({1, 2, 400, 3}), day(3)) == 3);
}
