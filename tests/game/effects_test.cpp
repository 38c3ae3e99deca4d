#include "tests/support/catalogues.hpp"
#include "tests/support/game.hpp"

using namespace bot24;
using namespace bot24::test;
using game::event::Delivered;

TEST_CASE_METHOD(Game, "a win returns its award, its player and the end of its round") {
  const auto answer = ann.says("/play").solution();
  const auto missed = cy.says("/check 1+1");
  CHECK(missed.label.is_minor_verdict());
  CHECK_FALSE(missed.effects.round_ended);

  const auto won = bo.says(answer);
  CHECK(won.effects.round_ended);
  CHECK_FALSE(won.effects.push);
  REQUIRE(won.effects.awards.size() == 1);
  CHECK(won.effects.awards[0].player == bo.person);
  CHECK(won.effects.players.empty());
  CHECK(ann.says(answer).replies.at(0).people == std::vector<std::string>{"id-Bo", "id-Ann"});
}

TEST_CASE_METHOD(Game, "a look at the scores changes nothing, and makes no player of a stranger") {
  for (const auto* look : {"/top", "/top week", "/stats"}) {
    CHECK(ann.says(look).effects.players.empty());
    CHECK(ann.state() == game::ChatState{});
  }
}

TEST_CASE_METHOD(Game, "a delivery starts only its own round's clock") {
  rules.round_length = 3s;
  queues_replies = true;
  const auto deals = {ann.says("/play").label.news, ann.says("/next").label.news,
                      ann.says("/next").label.news};
  for (const auto& deal : deals) {
    advance(4s);
    play(ann.chat, Delivered{deal, Delivered::How::sent, now});
  }
  advance(2999ms);
  CHECK(pushes.empty());
  advance(1ms);
  CHECK(pushes.at(0).kind() == Kind::round_over);
}

TEST_CASE_METHOD(Game,
                 "asking again for a hand that is still on its way does not start its clock") {
  queues_replies = true;
  ann.says("/play");
  const auto again = bo.says("/play");
  advance(10min);
  CHECK(pushes.empty());
  play(ann.chat, Delivered{again.label.news, Delivered::How::sent, now});
  advance(90s);
  CHECK(pushes.size() == 1);
}

TEST_CASE_METHOD(Game, "a round whose hand never arrives still ends") {
  queues_replies = true;
  const auto deal = ann.says("/play").label.news;
  SECTION("it is refused") { play(ann.chat, Delivered{deal, Delivered::How::refused, now}); }
  SECTION("it expires") { advance(game::push_lifetime); }
  advance(89s);
  CHECK(pushes.empty());
  advance(1s);
  CHECK(pushes.at(0).kind() == Kind::round_over);
}

TEST_CASE_METHOD(Game, "a move that names a round counts in no other") {
  admin.says("/set pause off");
  const auto first = ann.says("/play 3");
  const auto id = ann.state().round.value().id;
  const auto answers = [](const test::Player& player, const Heard& deal, std::int64_t round) {
    return player.moves({.shown = {round}}, deal.solution());
  };
  const auto second = answers(bo, first, id);
  const game::ChatState before = ann.state();
  using namespace game::intent;
  for (const game::Intent& move : std::vector<game::Intent>{
           Skip{}, Next{}, Ask{Ask::Wants::hint}, Ask{Ask::Wants::working}, Impossible{}}) {
    CAPTURE(move.index());
    CHECK(ann.moves({move, {id}}).notice() == "notice.round_is_over");
  }
  CHECK(answers(bo, first, id).kinds() == Kinds{Kind::late});
  CHECK(answers(cy, second, id).kinds() == Kinds{Kind::wrong});
  advance(11s);
  CHECK(answers(cy, first, id).notice() == "notice.round_is_over");
  CHECK(ann.state() == before);
  CHECK(answers(cy, second, id + 1).kind() == Kind::correct);
}

TEST_CASE_METHOD(Game, "a search that was made beforehand is not made again") {
  const auto daily = solo.says("daily");
  solo.says(daily.solution());
  game::Exercise six{daily.puzzle()};
  six.puzzle.numbers.insert(six.puzzle.numbers.end(), {20, 30});
  REQUIRE_FALSE(solver::solve(six.puzzle).list.empty());
  game::GameContext context = context_of(solo.chat);
  const game::Question question{game::Question::Wants::solutions, six};
  const game::Actor actor{.person = solo.person,
                          .record = players.at("id-Solo"),
                          .searched = {{question, game::outcome::Unsolvable{six}}}};
  const auto played = commands::play(context, actor, game::intent::Ask{.exercises = {six}},
                                     {catalogues(), context.venue});
  CHECK(played.replies.at(0).kind == Kind::no_solution);
}

TEST_CASE_METHOD(Game, "what was done under a clock a year ahead recovers when it is set back") {
  constexpr std::chrono::days year{365};
  solo.says(solo.says("daily").solution());
  now += year;
  SECTION("an open round") {
    ann.says("/play");
    now -= year;
    CHECK_THAT(bo.says("/play").text(), has("90 s"));
    advance(90s);
    CHECK(pushes.at(0).kind() == Kind::round_over);
  }
  SECTION("an ended one") {
    const auto answer = ann.says("/play").solution();
    bo.says(answer);
    now -= year;
    CHECK_THAT(cy.says("/check " + answer).text(), has("not scored"));
  }
  SECTION("a streak") {
    solo.says(solo.says("daily").solution());
    now -= year - 24h;
    CHECK(solo.says(solo.says("daily").solution()).replies.at(0).streak == 2);
  }
  SECTION("a first forget me") {
    solo.says("forget me");
    now -= year;
    CHECK(solo.says("forget me confirm").notice() == "notice.confirm_forget");
  }
}

TEST_CASE_METHOD(Game, "a forgotten player leaves a group's game playable") {
  const auto second = bo.says(bo.says("/play 3").solution()).solution();
  play(bo.chat, game::event::Forgotten{bo.person.id});
  CHECK(bo.state().order.starter.empty());
  CHECK(bo.state().last_round.value().winner == game::Person{});
  CHECK_THAT(cy.says(second).text(), has("Cy") && !has("Bo"));
}
