#include "bot/game/deck/deck.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "bot/game/daily/daily_puzzle.hpp"
#include "bot/game/rounds/scoring.hpp"
#include "tests/support/catch.hpp"

using namespace bot24;
using namespace bot24::game;
using namespace std::chrono_literals;

TEST_CASE("the hands add up to every draw of four from 52 cards") {
  int draws = 0;
  for (const auto& hand : card_hands()) draws += hand.ways;
  CHECK(card_hands().size() == 1820);
  CHECK(draws == 270'725);
}

TEST_CASE("a deal is solvable, and of the level and the cards asked for") {
  std::mt19937_64 random(1);
  for (const Level level : {Level::easy, Level::medium, Level::hard}) {
    for (int round = 0; round < 40; ++round) {
      const Puzzle puzzle{deal({level, 10, 3}, {}, random)};
      const auto solutions = solver::solve(puzzle).list;
      REQUIRE(solutions.size() >= 3);
      CHECK(puzzle.numbers.back() <= 10);
      CHECK(level_of(solver::difficulty(puzzle).value()) == level);
      for (const auto& step : solutions.front().steps())
        CHECK((level != Level::easy || step.result.is_whole()));
    }
  }
}

TEST_CASE("every hand for kids has small cards and whole steps that are never negative") {
  int hands = 0;
  for (const auto& hand : card_hands()) {
    if (!hand.suits_kids) continue;
    ++hands;
    CHECK(hand.cards.back() <= 10);
    for (const auto& step : solver::solve({hand.cards}).list.at(0).steps()) {
      CHECK((step.result.is_whole() && step.result.numerator() >= 0));
    }
  }
  CHECK(hands > 100);
}

TEST_CASE("four different cards come as often as a real deck gives them") {
  std::mt19937_64 random(2);
  int different = 0;
  for (int round = 0; round < 400; ++round) {
    const Hand hand = deal({}, {}, random);
    different += std::ranges::adjacent_find(hand) == hand.end() ? 1 : 0;
  }
  // 72% of solvable draws; it would be 45% if every hand were equally likely.
  CHECK(different > 250);
}

TEST_CASE("with every fitting hand seen lately, the one seen longest ago returns") {
  std::mt19937_64 random(3);
  std::vector<Hand> seen;
  for (const auto& hand : card_hands()) seen.insert(seen.begin(), hand.cards);
  const auto oldest_solvable = std::ranges::find_if(
      seen, [](const Hand& hand) { return !solver::solve({hand}).list.empty(); });
  CHECK(deal({}, seen, random) == *oldest_solvable);
}

TEST_CASE("a trap has no solution under the chat's own rules") {
  std::mt19937_64 random(4);
  for (int round = 0; round < 40; ++round) {
    const bool powers = round % 2 == 0;
    CHECK(solver::solve({deal_trap(13, powers, {}, random), 24, powers}).list.empty());
  }
}

TEST_CASE("points grow with difficulty and speed, and shrink with hints") {
  CHECK(points_for(0, 0s, 0) == 5);
  CHECK(points_for(1, 0s, 0) == 20);
  CHECK(points_for(1, 30s, 0) == 15);
  CHECK(points_for(1, 1h, 0) == 10);
  CHECK(points_for(1, 0s, 1) == 14);
  CHECK(points_for(0, 1h, 4) == 1);
}

TEST_CASE("daily hands harden through the week, and none returns within a year") {
  std::vector<Hand> last_year;
  double yesterday = 0;
  for (Date date = first_daily_date; date < first_daily_date + std::chrono::days{800};
       date += std::chrono::days{1}) {
    const Hand hand = choose_daily_hand(date, last_year);
    REQUIRE(std::ranges::count(last_year, hand) == 0);
    const double difficulty = solver::difficulty({hand}).value();
    if (std::chrono::weekday{date} != std::chrono::Monday) REQUIRE(difficulty >= yesterday);
    yesterday = difficulty;
    last_year.push_back(hand);
    if (last_year.size() > 366) last_year.erase(last_year.begin());
  }
}
