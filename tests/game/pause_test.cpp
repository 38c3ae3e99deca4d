#include "tests/support/game.hpp"

using namespace bot24;
using namespace bot24::test;

TEST_CASE("a paused match keeps its hand and its time, and takes no move") {
  Game game;
  const auto dealt = game.ann.says("/play 3");
  game.advance(30s);
  CHECK(game.bo.says("/pause").notice() == "match.starter_pauses");
  CHECK(game.ann.says("/暂停").kind() == Kind::paused);
  game.advance(20min);
  CHECK(game.pushes.empty());
  for (const std::string& move :
       {dealt.solution(), std::string("/hint"), std::string("/skip"), std::string("/play")})
    CHECK(game.ann.says(move).notice() == "match.still_paused");

  const auto resumed = game.ann.says(GENERATE("/resume", "/继续"));
  CHECK(resumed.puzzle() == dealt.puzzle());
  CHECK(game.ann.state().next_deadline() == game.now + 60s);
  CHECK_THAT(game.bo.says(dealt.solution()).text(), has("30 s"));
}

TEST_CASE("a match that is paused between rounds goes on with two votes, or stops after an hour") {
  Game game;
  game.bo.says(game.ann.says("/play 3").solution());
  game.admin.says("/pause");
  game.advance(59min);
  CHECK(game.bo.says("/resume").notice() == "match.second_resume");
  CHECK(game.cy.says("/resume").kinds().back() == Kind::round_started);
  CHECK(game.cy.says("/resume").notice() == "match.not_paused");
  game.ann.says("/pause");
  game.advance(1h);
  CHECK(game.pushes.at(0).kinds() == Kinds{Kind::round_over, Kind::match_over});
  CHECK(game.ann.says("/pause").notice() == "match.none_to_pause");
}

TEST_CASE("a rematch has the last match's options, and a second one changes nothing") {
  Game game;
  game.ann.says("/play hard all 4");
  game.ann.says("/stop");
  const auto dealt = game.bo.says(GENERATE("/rematch", "再来一局"));
  CHECK(game.bo.state().match.value().rounds == 4);
  CHECK(game.bo.state().order.level == game::Level::hard);
  CHECK(game.bo.state().order.mode == game::ModeName::find_all);
  CHECK(game.bo.says("/rematch").puzzle() == dealt.puzzle());

  game.solo.says(game.solo.says("play").solution());
  CHECK(game.solo.says("再来一局").kind() == Kind::round_started);
  CHECK_FALSE(game.solo.state().match);
}
