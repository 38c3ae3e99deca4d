#include <cmath>

#include "bot/game/deck/deck.hpp"
#include "tests/support/game.hpp"

using namespace bot24;
using namespace bot24::test;

namespace {

const game::Practice& practice_of(const test::Player& player) {
  return player.game.players[player.person.id].practice;
}

/// The rating after one first hand.
int rating_after(game::Duration time, int hints, bool solves) {
  Game game;
  const auto dealt = game.solo.says("practice");
  for (int hint = 0; hint < hints; ++hint) game.solo.says("hint");
  game.advance(time);
  game.solo.says(solves ? dealt.solution() : "skip");
  return game.solo.says("stats").replies.at(0).rating.value();
}

/// Someone for whom each hand is a little easier or harder than the solver rates it. They follow
/// another curve than the rating's own, and a hint helps them.
struct Learner {
  /// The solver's difficulty of the hands that they solve half the time.
  double ability;
  std::mt19937_64 random;

  bool solves(const game::Hand& hand, int hints) {
    constexpr double spread = 0.3;
    constexpr double worth_of_a_hint = 0.15;
    return solver::difficulty({hand}).value() - (worth_of_a_hint * hints) <
           std::normal_distribution(ability, spread)(random);
  }

  bool plays(Game& game) {
    const auto dealt = game.solo.says("practice");
    const game::Hand hand = game.solo.state().round.value().puzzle.numbers;
    bool solved = solves(hand, 0);
    if (!solved && std::bernoulli_distribution(0.3)(random)) {
      game.solo.says("hint");
      solved = solves(hand, 1);
    }
    const double usual_seconds = 40 * std::exp(solver::difficulty({hand}).value() - ability);
    game.now += std::chrono::seconds{
        std::lround(std::lognormal_distribution(std::log(usual_seconds), 0.6)(random))};
    game.solo.says(solved ? dealt.solution() : "skip");
    return solved;
  }

  double share_of_a_whole_deck() {
    int solved = 0;
    constexpr int hands = 500;
    for (int count = 0; count < hands; ++count)
      solved += solves(game::deal({}, {}, random), 0) ? 1 : 0;
    return 1.0 * solved / hands;
  }
};

}  // namespace

TEST_CASE("the result, the time and the hints each move the rating") {
  const int quick = rating_after(10s, 0, true);
  const int missed = rating_after(10s, 0, false);
  CHECK(quick > rating_after(100s, 0, true));
  CHECK(quick > rating_after(10s, 1, true));
  CHECK(rating_after(100s, 2, true) > missed);
  CHECK(rating_after(2h, 0, true) > rating_after(5min, 0, true));
}

TEST_CASE("weak, middling and strong players each solve 65 to 85% after their first 30 hands") {
  constexpr int settling = 30;
  constexpr int counted = 170;
  constexpr int hands_a_day = 10;
  const double ability = GENERATE(0.25, 0.55, 0.95);
  const std::uint64_t seed = GENERATE(1, 2, 3);
  Game game;
  game.engine.seed(seed);
  Learner learner{ability, std::mt19937_64(seed)};
  int solved = 0;
  for (int hand = 0; hand < settling + counted; ++hand) {
    if (hand % hands_a_day == 0) game.now += 24h;
    solved += learner.plays(game) && hand >= settling ? 1 : 0;
  }
  const double share = 1.0 * solved / counted;
  const double unaided = learner.share_of_a_whole_deck();
  CAPTURE(ability, seed, unaided, practice_of(game.solo).rating.value());
  CHECK(share >= 0.65);
  CHECK(share <= 0.85);
}

TEST_CASE_METHOD(Game, "practice keeps to the kids' hands if that is their level, with no clock") {
  solo.says("set seconds 30");
  const std::string way = GENERATE("set level kids", "practice kids");
  solo.says(way);
  for (int hand = 0; hand < 60; ++hand) {
    const auto dealt = solo.says(hand == 0 ? "practice" : "next");
    const auto& round = solo.state().round.value();
    CHECK_FALSE(round.deadline);
    CHECK(game::suits_kids(round.puzzle.numbers));
    solo.says(dealt.solution());
  }
}

TEST_CASE_METHOD(Game, "a missed hand returns 1, 3 and 7 days later, and then is done with") {
  const auto missed = solo.says("practice").hand();
  CHECK_THAT(solo.says("skip").text(), has("comes back tomorrow"));
  std::vector<int> days;
  for (int day = 0; day <= 20; ++day, advance(24h)) {
    const auto dealt = solo.says("practice");
    if (dealt.hand() == missed) days.push_back(day);
    CHECK(solo.says(dealt.solution()).replies.at(0).points > 0);
  }
  CHECK(days == std::vector{1, 3, 7});
  CHECK(solo.says("review").notice() == "practice.nothing_to_review");
}

TEST_CASE_METHOD(Game, "review deals each missed hand once a day, for nothing until it is due") {
  const auto first = solo.says("practice");
  solo.says("skip");
  const auto second = solo.says("next");
  for (int hint = 0; hint < 3; ++hint) solo.says("hint");
  solo.says(second.solution());
  const auto before = std::pair{solo.points(), practice_of(solo).rating};

  looker = solo.person.id;
  CHECK(solo.says("错题本").hand() == first.hand());
  CHECK_THAT(solo.says(first.solution()).text(), has("Correct") && has("no points"));
  CHECK(solo.says("next").hand() == second.hand());
  solo.says(second.solution());
  CHECK(solo.says("next").notice() == "practice.nothing_to_review");
  CHECK(before == std::pair{solo.points(), practice_of(solo).rating});
  CHECK(practice_of(solo).missed.size() == 2);
}

TEST_CASE_METHOD(Game, "a hand that is stopped or put aside is no miss, and is not given away") {
  const std::string request = GENERATE("stop", "daily", "play", "practice kids");
  const auto dealt = solo.says("practice");
  solo.says("hint");
  CHECK(solo.says("practice").hand() == dealt.hand());
  CHECK_THAT(solo.says(request).text(), !has(dealt.taught()));
  CHECK((solo.says("hint").hand() == dealt.hand()) == (request == "stop"));
  CHECK_FALSE(practice_of(solo).rating);
  CHECK(practice_of(solo).missed.empty());
}

TEST_CASE_METHOD(Game, "the kids' level lasts, and no harder hand returns under it") {
  const auto hard = solo.says("practice hard").hand();
  solo.says("skip");
  solo.says("practice kids");
  solo.says("stop");
  advance(24h);
  CHECK(solo.says("review").notice() == "practice.nothing_to_review");
  CHECK_THAT(solo.says("practice").text(), has("kids") && !has(hard));
  CHECK(solo.says("practice any").hand() == hard);
}

TEST_CASE_METHOD(Game,
                 "in a group, practice is an ordinary round, and nobody's missed hands show") {
  CHECK(ann.says("/review").notice() == "practice.needs_direct_chat");
  bo.says(ann.says("/practice").solution());
  CHECK(bo.points() > 0);
  CHECK(practice_of(bo) == game::Practice{});
}

TEST_CASE_METHOD(Game, "a record stays bounded, and stats sum it up") {
  for (int hand = 0; hand < 100; ++hand) {
    const auto dealt = solo.says("practice");
    now += 12s;
    solo.says(hand % 2 == 0 ? dealt.solution() : "skip");
  }
  CHECK(practice_of(solo).recent.size() == game::max_recent_results);
  CHECK(practice_of(solo).missed.size() == game::max_missed_hands);
  CHECK_THAT(solo.says("stats").text(), has("Practice rating") &&
                                            has("solved 15 of 30 (50%), usually in 12 s") &&
                                            has("To practise next"));
  CHECK_THAT(solo.says("战绩").text(), has("做对 15 题"));
  solo.says(solo.says("forget me").suggestion());
  CHECK(practice_of(solo) == game::Practice{});
}

TEST_CASE_METHOD(Game, "a child who plays alone loses no points by taking their time") {
  const auto dealt = solo.says("play kids");
  const auto difficulty = solver::difficulty(solo.state().round->puzzle).value();
  advance(5min);
  CHECK(solo.says(dealt.solution()).replies.at(0).points == std::lround(5 + (15 * difficulty)));
}

TEST_CASE_METHOD(Game, "undo takes back one step at a time") {
  solo.says("play 1 2 3 4");
  CHECK(solo.says("undo").notice() == "notice.nothing_to_undo");
  solo.says("1+2");
  solo.says("3*4=12");
  CHECK_THAT(solo.says("undo").text(), has("3 3 4"));
  solo.says("3+3");
  CHECK(solo.says("6*4").kind() == Kind::correct);
  solo.says("play 1 2 3 4");
  solo.says("1+2");
  CHECK_THAT(solo.says("撤销").text(), has("1 2 3 4"));
}

TEST_CASE_METHOD(Game, "a worksheet is a link, where there is a page") {
  CHECK(solo.says("worksheet").notice() == "notice.no_worksheets");
  page_url = "https://example.com";
  CHECK_THAT(solo.says("打印 儿童 40").replies.at(0).url.value(),
             has("https://example.com/worksheet?level=kids&count=40&seed=") && has("language=zh"));
}
