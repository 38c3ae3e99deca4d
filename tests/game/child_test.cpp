#include "bot/game/deck/deck.hpp"
#include "tests/support/game.hpp"

using namespace bot24;
using namespace bot24::test;

TEST_CASE_METHOD(Game, "a child who plays alone sees no rating, clock, trick or points") {
  const std::string start = GENERATE("practice kids", "play kids", "set level kids");
  solo.says(start);
  std::string heard;
  for (int hand = 0; hand < 6; ++hand) {
    const auto dealt = solo.says(start == "set level kids" ? "practice" : start);
    heard += dealt.text() + solo.says("hint").text() + solo.says("1 1 1 1").text();
    advance(30s);
    heard += solo.says(hand % 2 == 0 ? dealt.solution() : "skip").text();
  }
  const auto stats = solo.says("stats");
  CHECK_FALSE(stats.replies.at(0).rating);
  CHECK_THAT(stats.text(), has("3 hands solved"));
  CHECK_THAT(heard + stats.text(), has("3 hands today") && !has("rating") && !has("point") &&
                                       !has("30 s") && !has("factorial") && !has("⏱"));
  CHECK(players[solo.person.id].practice.missed.size() == 3);
  solo.says("set level hard");
  CHECK_THAT(solo.says("1 1 1 1").text(), has("factorial"));
}

TEST_CASE_METHOD(Game, "a hand that a child missed in a plain round is reviewed as a child's") {
  const auto missed = solo.says("play kids");
  solo.says("skip");
  CHECK(solo.says("review").hand() == missed.hand());
  CHECK_THAT(solo.says(missed.solution()).text(), has("1 hand today") && !has("points"));
}

TEST_CASE_METHOD(Game, "a method is learnt by using it three times, before the last hint") {
  solo.says("set level kids");
  const auto solve = [&](const std::string& hand, const std::string& answer, int hints) {
    solo.says("play " + hand);
    for (int hint = 0; hint < hints; ++hint) solo.says("hint");
    return solo.says(answer).text();
  };
  solve("6 6 6 6", "6+6+6+6", 0);
  solve("3 5 7 9", "3+5+7+9", 2);
  solve("1 2 5 8", "(5-2)*8*1", 0);
  CHECK_THAT(solve("5 5 7 7", "5+5+7+7", 3), !has("learnt"));
  // The hand is taught by a factor, but it is the child's own way that counts.
  CHECK_THAT(solve("4 4 8 8", "4+4+8+8", 0), has("learnt a method: adding them all"));
  CHECK_THAT(solo.says("stats").text(), has("Methods learnt: adding them all\n"));
}

TEST_CASE_METHOD(Game, "the kids' daily puzzle keeps the same streak, and has no ranking") {
  const auto kids = solo.says("daily kids");
  CHECK(game::suits_kids(kids.puzzle().numbers));
  const auto solved = solo.says(kids.solution());
  CHECK(solved.replies.at(0).streak == 1);
  CHECK_FALSE(solved.effects.daily_result);
  CHECK(solo.says(kids.solution()).kind() == Kind::late);

  const auto main = solo.says(solo.says("daily").solution());
  CHECK(main.replies.at(0).streak == 1);
  CHECK(main.effects.daily_result);

  advance(24h);
  solo.says("set level kids");
  const auto next = solo.says("daily");
  CHECK(next.hand() == alone("Other").says("每日一题 儿童").hand());
  CHECK_THAT(next.text(), has(kids.taught()));
  CHECK(solo.says(next.solution()).replies.at(0).streak == 2);
  CHECK(solo.says("daily any").hand() == alone("Other").says("daily").hand());
}

TEST_CASE_METHOD(Game, "the two daily puzzles have their own hints, guards and forfeits") {
  const auto kids = solo.says("daily kids");
  solo.says("hint");
  CHECK(solo.says(kids.hand()).withheld() == Guard::daily_warning);
  solo.says(kids.hand());
  CHECK(solo.says(kids.solution()).kind() == Kind::late);
  CHECK_THAT(solo.says(solo.says("daily").solution()).text(), has("no hints"));
  CHECK(solo.says("review").hand() == kids.hand());
}

TEST_CASE("no kids' daily puzzle returns within nine months, or is a main one of those days") {
  std::vector<game::Hand> hands;
  for (int day = 1000; day < 1730; ++day) {
    const game::Date date = game::date_of_daily(day);
    const game::Hand hand = game::kids_daily_puzzle(date).hand;
    REQUIRE(std::ranges::count(hands, hand) == 0);
    hands.push_back(hand);
    if (hands.size() > 275) hands.erase(hands.begin());
    if (day % 10 != 0) continue;
    const game::Hand main = game::choose_daily_hand(date, {});
    for (const auto apart : {-24h, 0h, 24h})
      REQUIRE(game::kids_daily_puzzle(floor<std::chrono::days>(date + apart)).hand != main);
  }
}

TEST_CASE_METHOD(Game, "a subscription comes on its days, with its chat's puzzle") {
  const auto made = solo.says("subscribe kids weekends 9am");
  CHECK(made.replies.at(0).weekdays == std::vector{6, 7});
  CHECK_THAT(made.text(), has("2027-01-09"));
  CHECK(solo.says("subscribe 11:00").replies.at(0).weekdays == std::vector{6, 7});
  std::vector<std::string> dates;
  for (int hour = 0; hour < 15 * 24; ++hour) advance(1h);
  for (const auto& push : pushes) {
    CHECK_THAT(push.text(), has("Kids' daily"));
    dates.push_back(push.replies.at(0).date.value());
  }
  CHECK(dates == std::vector<std::string>{"2027-01-09", "2027-01-10", "2027-01-16", "2027-01-17"});

  CHECK(solo.says("unsubscribe sunday").replies.at(0).weekdays == std::vector{6});
  CHECK(solo.says("subscribe monday too").replies.at(0).weekdays == std::vector{1, 6});
  CHECK(solo.says("subscribe every day").replies.at(0).weekdays.value().size() == 7);
  solo.says("subscribe friday");
  CHECK(solo.says("not on fridays").kind() == Kind::unsubscribed);
  CHECK(solo.says("not on fridays").kind() == Kind::unsubscribed);
  CHECK_FALSE(solo.state().subscription);
}

TEST_CASE_METHOD(Game, "where roles are unknown, changing someone else's days takes two") {
  in_group("Ann", "club", game::Role::unknown).says("/subscribe 9:00");
  const auto other = in_group("Bo", "club", game::Role::unknown);
  CHECK(other.says("/unsubscribe weekdays").notice() == "notice.second_choice");
  CHECK(other.state().subscription.value().weekdays == game::every_day);
}

TEST_CASE_METHOD(Game, "a parent sees the last seven days, and prints the missed hands") {
  page_url = "https://example.com";
  CHECK_THAT(solo.says("stats week").text(), has("No hands"));
  CHECK(solo.says("worksheet missed").notice() == "practice.nothing_to_print");
  solo.says(solo.says("play easy").solution());
  advance(6 * 24h);
  auto missed = solo.says("play kids").hand();
  solo.says("skip");
  solo.says(solo.says("daily kids").solution());
  const auto hinted = solo.says("practice");
  solo.says("hint");
  solo.says(hinted.solution());
  const auto week = solo.says("how did she do this week?");
  CHECK_THAT(week.text(), has("2 days, and solved 3 hands (2 without a hint)") &&
                              has("Monday: 1 · Sunday: 2") && has("Gave up on 1 hand"));
  std::ranges::replace(missed, ' ', '.');
  CHECK_THAT(solo.says(week.suggestion(2)).replies.at(0).url.value(),
             has("?hands=" + missed + "&"));
  advance(24h);
  CHECK_THAT(solo.says("周报").text(), has("练了 1 天，做对 2 道题"));
  CHECK(ann.says("/stats week").notice() == "week.needs_direct_chat");
  CHECK(ann.says("/worksheet missed").notice() == "practice.needs_direct_chat");
}

TEST_CASE_METHOD(Game, "help fits a phone's screen, and its buttons lead to the rest") {
  const auto first = solo.says(GENERATE("help", "帮助"));
  CHECK(std::ranges::count(first.text(), '\n') < 5);
  std::set<std::string> pages;
  for (std::size_t button = 1; button < first.replies.at(0).suggestions.size(); ++button) {
    const auto page = solo.says(first.suggestion(button));
    CHECK(page.kind() == Kind::help);
    CHECK(std::ranges::count(page.text(), '\n') < 7);
    pages.insert(page.text());
  }
  pages.erase(first.text());
  CHECK(pages.size() == 4);
}

TEST_CASE_METHOD(Game, "a set names only what it changed") {
  CHECK(solo.says("set level kids cards 10").text() == "⚙️ Saved.\nlevel: kids\ncards: 10");
}
