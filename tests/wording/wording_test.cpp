#include "tests/support/game.hpp"

using namespace bot24;
using namespace bot24::test;

TEST_CASE_METHOD(Game, "a wrong step's decimal is repeated as it was typed") {
  solo.says("play 3 3 8 8");
  CHECK_THAT(solo.says("8/3=2.67").text(), has("8 ÷ 3 is 8/3, not 2.67."));
  CHECK_THAT(solo.says("3-8=-5.5").text(), has("3 − 8 is −5, not −5.5."));
  CHECK_THAT(solo.says("8/3=5/2").text(), has("8 ÷ 3 is 8/3, not 5/2."));
}

TEST_CASE_METHOD(Game, "the new match that is offered is like the last") {
  const std::string command = GENERATE("play 2", "play kids 3", "play easy all 2");
  solo.says(command);
  CHECK(solo.says("stop").replies.back().suggestions.at(0).command == command);
}

TEST_CASE_METHOD(Game, "asking to play during a match says that its round is still open") {
  CHECK_THAT(solo.says("play kids 3").text(), has("Round 1 of 3") && !has("Still open"));
  CHECK_THAT(solo.says("play hard").text(), has("Round 1 of 3") && has("Still open"));
}

TEST_CASE_METHOD(Game, "only a player without a name is asked for one") {
  CHECK_THAT(solo.says("top").text(), has("name Ann"));
  solo.says("name Zed");
  CHECK_THAT(solo.says("top").text(), !has("name Ann"));
}
