#include "bot/game/deck/deck.hpp"
#include "bot/game/rounds/scoring.hpp"
#include "tests/support/game.hpp"

using namespace bot24;
using namespace bot24::test;

namespace {

struct Group : Game {
  /// A round, or a match's first, on a hand with at least four solutions.
  Played deal(const std::string& command = "/play easy") {
    for (;; admin.says("/stop")) {
      auto round = admin.says(command);
      if (solver::solve(round.puzzle()).list.size() >= 4) return round;
    }
  }

  test::Player dee = in_group("Dee");
};

}  // namespace

TEST_CASE_METHOD(Group, "a runner-up earns half, for a new solution or one too soon to be a copy") {
  const auto round = deal();
  advance(5s);
  const auto full = ann.says(round.solution()).replies.at(0).points.value();
  const auto half = (full + 1) / 2;
  advance(2s);
  const auto close = bo.says(round.solution());
  CHECK(close.kinds() == Kinds{Kind::late});
  CHECK(close.replies[0].points == half);

  advance(1s);
  CHECK_THAT(cy.says(round.solution()).text(), has("already given"));
  CHECK(cy.points() == 0);
  advance(7s);
  CHECK_THAT(dee.says(round.solution(1)).text(), has("10 s after Ann"));
  CHECK(dee.points() == half);
  CHECK(totals(dee.person).wins == 0);

  for (const auto* again : {&ann, &bo, &dee})
    CHECK(again->says(round.solution(2)).replies.at(0).points == 0);
  advance(1ms);
  CHECK(admin.says(round.solution(3)).silence());
}

TEST_CASE_METHOD(Group, "someone who repeated a solution can still find a new one") {
  const auto round = deal();
  ann.says(round.solution());
  advance(3s);
  bo.says(round.solution());
  CHECK(bo.says(round.solution(1)).replies.at(0).points > 0);
}

TEST_CASE_METHOD(Group, "a won hand stays guarded while runners-up can score") {
  const auto round = deal();
  ann.says(round.solution());
  advance(10s);
  for (const auto& request :
       {round.hand(), "/steps " + round.hand(), std::string("/steps"), "/play " + round.hand()}) {
    CHECK(bo.says(request).withheld() == Guard::runners_up);
  }
  advance(1ms);
  CHECK(bo.says(round.hand()).kind() == Kind::solutions);
}

TEST_CASE_METHOD(Group, "nothing is earned once a solution was revealed") {
  const auto round = deal();
  advance(90s);
  CHECK(bo.says(round.solution(1)).replies.at(0).points == 0);
  CHECK(awards.empty());
}

TEST_CASE_METHOD(Group, "a round of a match costs two messages") {
  const auto first = deal("/play easy 2");
  queues_replies = true;
  CHECK(ann.says(first.solution()).kinds() == Kinds{Kind::correct});
  advance(3s);
  CHECK(bo.says(first.solution(1)).silence());
  CHECK(cy.says(first.solution()).silence());
  CHECK(dee.says(first.solution() + "+1").silence());
  advance(4999ms);
  CHECK(pushes.empty());
  advance(1ms);
  const Played next = pushes.at(0);
  CHECK(next.kinds() == Kinds{Kind::late, Kind::leaderboard, Kind::round_started});
  CHECK_THAT(next.text(),
             has("Also right: Bo +") && has("a repeat: Cy") && has("🥈 Bo") && !has("Dee"));
  CHECK(admin.says(first.solution()).silence());
  CHECK(dee.says(first.solution(2)).replies.at(0).points > 0);

  // The podium waits for the last round's runners-up.
  CHECK(ann.says(next.solution()).kinds() == Kinds{Kind::correct});
  cy.says(next.solution());
  advance(9s);
  CHECK(pushes.size() == 1);
  advance(1s);
  REQUIRE(pushes.at(1).kinds() == Kinds{Kind::late, Kind::match_over});
  CHECK(pushes[1].replies[1].entries.value().size() == 4);
}

TEST_CASE_METHOD(Group, "a chat chooses its pause, and only the starter cuts one short") {
  admin.says("/set pause 20");
  const auto round = ann.says("/play 3");
  bo.says(round.solution());
  CHECK_THAT(cy.says("next").text(), has("goes on in 20 s"));
  CHECK(ann.says("next").kinds().back() == Kind::round_started);

  CHECK(solo.says(solo.says("play 3").solution()).kinds().back() == Kind::round_started);
}

TEST_CASE_METHOD(Group, "a hint costs only whoever asked, and the next must wait") {
  const auto round = ann.says("/play hard");
  CHECK(bo.says("hint").kind() == Kind::hint);
  advance(14s);
  CHECK_THAT(cy.says("hint").text(), has("ready in 1 s"));
  CHECK(cy.says("/hint " + round.hand() + " #2").kind() == Kind::error);
  const auto& asker = GENERATE(false, true) ? ann : admin;
  CHECK_THAT(asker.says("hint").text(), has("Hint 2"));

  const bool has_asked = GENERATE(false, true);
  const auto& winner = has_asked ? bo : cy;
  winner.says(round.solution());
  CHECK(winner.points() == game::points_for(round.puzzle(), 14s, has_asked ? 1 : 0));
}

TEST_CASE_METHOD(Group, "calling every hand impossible loses points, and after a hint earns none") {
  admin.says("/set traps on");
  const bool peeks = GENERATE(false, true);
  int calls_won = 0;
  for (int hand = 0; hand < 300; ++hand) {
    admin.says("/play");
    const bool is_told = peeks && cy.says("hint").text().find("no solution") != std::string::npos;
    if (!peeks || is_told) calls_won += bo.says("impossible").kind() == Kind::correct ? 1 : 0;
    admin.says("/skip");
    advance(11s);
  }
  CHECK(calls_won > 30);
  CHECK((peeks ? bo.points() == 0 : bo.points() < 0));
}

TEST_CASE_METHOD(Group, "an answer that was looked up neither scores nor ends the round") {
  looker = "id-Bo";
  const auto round = deal();
  CHECK_THAT(bo.says(round.solution()).text(), has("just asked me"));
  CHECK(cy.says(round.solution()).kind() == Kind::correct);
  CHECK_THAT(bo.says(round.solution(1)).text(), has("just asked me"));
  CHECK(bo.points() == 0);

  const auto daily = ann.says("/daily");
  const auto kept = bo.says(daily.solution());
  CHECK(kept.replies.at(0).streak == 1);
  CHECK_THAT(kept.text(), has("no points or place"));
  CHECK_THAT(cy.says(daily.solution()).text(), has("takes no place"));
}

TEST_CASE_METHOD(Group, "three skips of one's own deals in a row mean a minute's wait") {
  ann.says("/play");
  ann.says("/next");
  bo.says(ann.says("/next").solution());
  ann.says("/play");
  ann.says("/next");
  ann.says("/next");
  const auto third = ann.says("/next");
  CHECK(third.kinds() == Kinds{Kind::round_over, Kind::error});
  advance(59s);
  CHECK_THAT(ann.says("/play").text(), has("three of your own deals") && has("in 1 s"));
  advance(1s);
  CHECK(ann.says("/play").kind() == Kind::round_started);
}

TEST_CASE_METHOD(Group, "for a minute after a round, `next` needs no slash") {
  const auto* word = GENERATE("next", "下一题", "再来一局");
  CHECK(bo.says(word).silence());
  bo.says(ann.says("/play").solution());
  advance(60s);
  const auto next = bo.says(word);
  CHECK(cy.says(word).silence());
  cy.says(next.solution());
  advance(61s);
  CHECK(bo.says(word).silence());
}

TEST_CASE_METHOD(Group, "admins choose when, and by whom, games are started") {
  admin.says("/set pause off");
  admin.says("/set hours 19:00-01:00");
  const auto refusal = admin.says("/play");
  CHECK(refusal.text() == "Games can be started here only at these hours: 19:00-01:00.");
  CHECK(refusal.replies[0].suggestions.empty());
  CHECK(ann.says("1 4 5 6").kind() == Kind::solutions);
  advance(14h + 59min);
  const auto match = ann.says("/play 2");
  advance(61s);
  CHECK(bo.says(match.solution()).kinds().back() == Kind::round_started);
  ann.says("/stop");
  CHECK(ann.says("/next").kind() == Kind::error);

  admin.says("/set hours off start admins");
  CHECK(ann.says("/play").notice() == "notice.admins_start");
  CHECK(admin.says("/play").kind() == Kind::round_started);
}

TEST_CASE("the expert's hands are the hardest twentieth, and all that need a fraction") {
  double easiest_by_rank = 1;
  int experts = 0;
  for (const auto& hand : game::card_hands()) {
    if (hand.solutions == 0) continue;
    const bool is_whole =
        !solver::solve_restricted({hand.cards}, {.no_fractions = true}).list.empty();
    REQUIRE((is_whole || hand.is_expert));
    experts += hand.is_expert ? 1 : 0;
    if (hand.is_expert && is_whole) easiest_by_rank = std::min(easiest_by_rank, hand.difficulty);
  }
  CHECK(easiest_by_rank >= 0.94);
  CHECK(experts >= 1362 / 20);
  CHECK(experts <= (1362 / 20) + 16);
}

TEST_CASE_METHOD(Group, "another target lasts through a match and into the next round") {
  admin.says("/set pause off");
  auto heard = ann.says("/play hard target 36 2");
  CHECK(heard.puzzle().target == 36);
  heard = bo.says(heard.solution());
  CHECK_THAT(heard.text(), has("= 36") && has("Make 36"));
  CHECK(bo.says(heard.solution()).suggestion() == "/play hard target 36 2");
  CHECK(bo.points() > 0);
  CHECK(ann.says("/next").puzzle().target == 36);
  ann.says("/stop");
  CHECK(ann.says("/play target 28561").hand() == "13 13 13 13");
  ann.says("/stop");
  CHECK(bo.says("/play target 99999").notice() == "notice.no_hand_for_target");
  CHECK(bo.says("/play").puzzle().target == 24);
}
