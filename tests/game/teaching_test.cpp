#include <fmt/ranges.h>

#include "bot/game/deck/deck.hpp"
#include "tests/support/game.hpp"

using namespace bot24;
using namespace bot24::test;

TEST_CASE_METHOD(Game, "a hand that needs a power has no solution until powers are on") {
  const auto plain = solo.says("1 1 2 5");
  CHECK(plain.kind() == Kind::no_solution);
  CHECK_THAT(plain.text(), has("with a power"));
  solo.says("set powers on");
  CHECK(solo.says("1 1 2 5").kind() == Kind::solutions);
  CHECK(solo.says("5^2-1*1").kind() == Kind::correct);
  CHECK(solo.says("solve 1 2 3 4 5").kind() == Kind::solutions);
}

TEST_CASE_METHOD(Game, "steps show fractions as fractions") {
  CHECK_THAT(solo.says("steps 3 3 8 8").text(), has("8 ÷ 3 = 8/3\n3 − 8/3 = 1/3\n8 ÷ (1/3) = 24"));
  CHECK(alone("Newcomer").says("steps").notice() == "notice.no_hand");
}

TEST_CASE_METHOD(Game, "hints climb by their own suggestions") {
  auto hint = solo.says("hint 3 3 8 8");
  CHECK_THAT(hint.text(), has("can be done"));
  for (const auto* next : {"Use a fraction", "Aim for 8 ÷ (1/3)", "Start with 8 ÷ 3",
                           "Next, 3 − 8/3", "Finish with 8 ÷ (1/3)"}) {
    CHECK_THAT(hint.text(), has(next));
    hint = solo.says(hint.suggestion());
  }
  CHECK(hint.kind() == Kind::steps);
  CHECK_THAT(solo.says("hint 1 1 4 6").text(), has("6 × □ = 24"));
  CHECK_THAT(solo.says("hint 1 1 1 1").text(), has("no solution"));
}

TEST_CASE_METHOD(Game, "a wrong answer is told why") {
  solo.says("play 1 2 3 4");
  CHECK_THAT(solo.says("1+2+3+4").text(), has("makes 10, not 24"));
  CHECK_THAT(solo.says("2*3*4").text(), has("Not used: 1"));
  CHECK_THAT(solo.says("1*2*3*4*1").text(), has("Used too often: 1"));
  CHECK_THAT(solo.says("1+2=3 3+3=7 6*4=24").text(), has("3 + 3 is 6, not 7"));
  CHECK_THAT(solo.says("4/(3-2-1)").text(), has("divides by zero"));
  CHECK_THAT(solo.says("(1+2+3*4").text(), has("never closed"));
  CHECK_THAT(solo.says("2^3*(4-1)").text(), has("Powers are not allowed"));
  CHECK_THAT(solo.says("(12-4)*3").text(), has("joined"));
  const auto step = solo.says("1+3=4");
  CHECK(step.kind() == Kind::hint);
  CHECK_THAT(step.text(), has("Right so far"));
}

TEST_CASE_METHOD(Game, "with no round open an expression is only checked") {
  const auto checked = solo.says("8/(3-8/3)");
  CHECK(checked.kind() == Kind::correct);
  CHECK_THAT(checked.text(), has("3 3 8 8") && has("not scored"));
  CHECK(solo.says("stats").replies[0].wins == 0);
}

TEST_CASE_METHOD(Game, "steps may reach 24 before the last card") {
  solo.says("play 1 2 2 6");
  solo.says("6*2=12");
  CHECK_THAT(solo.says("12*2").text(), has("now have 1 24"));
  CHECK_THAT(solo.says("24*1").text(), has("Correct!"));
}

TEST_CASE_METHOD(Game, "each hand's first solution can be sent a step at a time") {
  for (const auto& hand : game::card_hands()) {
    const auto solutions = solver::solve({hand.cards}).list;
    if (solutions.empty()) continue;
    const auto steps = solutions[0].steps();
    // `4×6` alone is an answer that leaves numbers out.
    if (steps[0].result == 24) continue;
    CAPTURE(solutions[0].text());
    const auto child = alone(solutions[0].text());
    child.says(fmt::format("play {}", fmt::join(hand.cards, " ")));
    std::vector<Kind> kinds;
    for (const auto& [left, op, right, result] : steps) {
      const auto step = fmt::format("({}){}({})", left.text(), static_cast<char>(op), right.text());
      kinds.push_back(child.says("check " + step).kind());
    }
    REQUIRE(kinds == std::vector{Kind::hint, Kind::hint, Kind::correct});
  }
}

TEST_CASE_METHOD(Game, "a child may send one step at a time, and slip on the way") {
  solo.says("play 1 2 3 4");
  CHECK_THAT(solo.says("1+2=3").text(), has("now have 3 3 4"));
  CHECK_THAT(solo.says("3+3=7").text(), has("3 + 3 is 6, not 7"));
  CHECK_THAT(solo.says("3+3=6").text(), has("now have 4 6"));
  CHECK_THAT(solo.says("6×4=24").text(), has("Correct!"));
}

TEST_CASE_METHOD(Game, "while a hand is open, making 24 from other numbers is not right") {
  solo.says("play 3 4 4 6");
  CHECK(solo.says("3*8").kind() == Kind::wrong);
  CHECK_THAT(solo.says("what now").text(), has("Your hand is 3 4 4 6"));
}

TEST_CASE_METHOD(Game, "the steps that are offered for a hand with a 24 in it are that hand's") {
  for (const auto* hand : {"4 8 24 8 13", "1248 24 = 52", "24 24 1 2 3", "24 1"}) {
    const auto solved = solo.says(std::string("solve ") + hand);
    REQUIRE(solved.kind() == Kind::solutions);
    CHECK(solo.says(solved.suggestion()).hand() == solved.hand());
  }
}
