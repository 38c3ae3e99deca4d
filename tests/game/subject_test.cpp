#include "bot/game/rounds/scoring.hpp"
#include "tests/support/game.hpp"

namespace bot24::test {
namespace {

/// The steps of a hand's first solution, each as a message.
std::vector<std::string> steps_to(const Heard& deal) {
  std::vector<std::string> lines;
  for (const auto& step : solver::solve(deal.puzzle()).list.at(0).steps())
    lines.push_back(wording::equation(step));
  return lines;
}

}  // namespace

TEST_CASE_METHOD(Game,
                 "a lone player answers in steps, undoes and gets hints alike on every hand") {
  const auto* begin = GENERATE("play hard", "practice", "daily", "yesterday", "2 3 5 7");
  CAPTURE(begin);
  const auto deal = solo.says(begin);
  const auto steps = steps_to(deal);
  CHECK(solo.says("undo").notice() == "notice.nothing_to_undo");
  const auto first = solo.says(steps.at(0));
  CHECK(first.replies.at(0).numbers_left.value().size() == 3);
  CHECK_THAT(solo.says(first.suggestion()).text(), has("Hint 1"));
  CHECK_THAT(solo.says("hint").text(), has("Hint 2 for " + deal.hand()));
  CHECK(solo.says(steps.at(1)).replies.at(0).numbers_left.value().size() == 2);
  CHECK(solo.says("undo").kind() == Kind::hint);
  CHECK(solo.says(steps.at(1)).replies.at(0).numbers_left.value().size() == 2);
  const auto last = solo.says(steps.at(2));
  CHECK(last.kind() == Kind::correct);
  CHECK(last.hand() == deal.hand());
  CHECK(solo.says("undo").notice() == "notice.nothing_to_undo");
}

TEST_CASE_METHOD(Game, "steps on a daily puzzle that is solved go on to their end") {
  const auto daily = solo.says("daily");
  solo.says(daily.solution());
  solo.says(daily.hand());
  const auto steps = steps_to(daily);
  for (std::size_t step = 0; step < 2; ++step)
    CHECK(solo.says(steps.at(step)).kind() == Kind::hint);
  CHECK(solo.says(steps.at(2)).kind() == Kind::late);
}

TEST_CASE_METHOD(Game, "a step belongs to the hand that came last") {
  const auto daily = solo.says("daily");
  const auto& cards = daily.puzzle().numbers;
  const auto own = solo.says(wording::spaced(game::Hand{cards[0], cards[3], 20, 21}));
  const auto step = std::to_string(cards[0]) + "+" + std::to_string(cards[3]);
  CHECK(solo.says(step).hand() == own.hand());
  CHECK(solo.says("skip").notice() == "notice.no_round");
  solo.says("daily");
  CHECK(solo.says(step).hand() == daily.hand());
}

TEST_CASE_METHOD(Game, "a step that only resembles the daily puzzle does not turn to it") {
  const auto cards = solo.says("daily").puzzle().numbers;
  const auto round = solo.says("play " + wording::spaced(game::Hand{cards[0], cards[3], 20, 21}));
  solo.says("skip");
  solo.says(std::to_string(cards[0]) + "+" + std::to_string(cards[3]));
  CHECK(solo.says("steps").hand() == round.hand());
}

TEST_CASE_METHOD(Game, "what changes nothing leaves the remembered hand") {
  solo.says("2 3 5 7");
  solo.says(GENERATE("forget me", "daily 9999", "top", "tell me a joke"));
  CHECK(solo.says("why?").hand() == "2 3 5 7");
}

TEST_CASE_METHOD(Game, "a step's result is not taken for joined digits") {
  solo.says("play 1 1 1 13 = 10");
  solo.says("13-1");
  solo.says("12-1");
  CHECK(solo.says("11-1").kind() == Kind::correct);
}

TEST_CASE_METHOD(Game, "a step that is too long to keep is still judged, and says so") {
  solo.says("play 3 3 8 8");
  std::string step = "3+3";
  while (step.size() < game::max_step_bytes + 10) step += "=6";
  CHECK_THAT(solo.says(step).text(), has("send all the steps together"));
  CHECK(solo.state().round.value().work.steps.empty());
}

TEST_CASE_METHOD(Game, "a page's look at an old puzzle leaves the one that the chat was given") {
  const auto own = solo.says("daily 100");
  const game::Shown other{.daily = game::date_of_daily(200)};
  solo.moves({game::intent::Daily{other.daily}, other});
  solo.moves({game::intent::Ask{game::intent::Ask::Wants::hint}, other});
  CHECK_THAT(solo.says(own.solution()).text(), has("#100"));
}

TEST_CASE_METHOD(Game,
                 "among rivals, a page can neither stop the clock nor turn to a daily puzzle") {
  const auto round = ann.says("/play kids");
  now += 40s;
  const game::Shown old{.daily = game::date_of_daily(5)};
  CHECK(bo.moves({game::intent::Ask{game::intent::Ask::Wants::answer}, old}).notice() ==
        "notice.round_is_over");
  bo.moves({.shown = {.round = 1, .time_on_screen = 0s}}, round.solution());
  CHECK(bo.points() == game::points_for(round.puzzle(), 40s, 0));
}

TEST_CASE("a step reads back from its postfix, and nothing else does") {
  for (const auto* text : {"3 8 3 / - 1/3", "5 ~ 2 ^", "-2 4 * -8"})
    CHECK(game::postfix_of(game::read_postfix(text).value()) == text);
  CHECK(game::value_of(game::read_postfix("8 3 8 3 / - /").value().at(0)) == 24);
  for (const auto* text : {"", " ", "+", "1 +", "~", "1/0", "2/4", "1/-2", "1.5", "x", "1 2 ++",
                           "99999999999999999999"})
    CHECK_FALSE(game::read_postfix(text));
}

}  // namespace bot24::test
