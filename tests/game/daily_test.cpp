#include "tests/support/game.hpp"

using namespace bot24;
using namespace bot24::test;

TEST_CASE_METHOD(Game, "the daily puzzle can be answered during a round") {
  const auto daily = solo.says("daily");
  const auto round = solo.says("play");
  CHECK(solo.says(daily.solution()).replies[0].streak == 1);
  CHECK(solo.says(round.solution()).kind() == Kind::correct);
}

TEST_CASE_METHOD(Game, "its solution is guarded only where it was shown") {
  const auto daily = ann.says("/daily");
  CHECK(solo.says(daily.hand()).kind() == Kind::solutions);
  bo.says(daily.solution());
  for (const auto& request :
       {daily.hand(), daily.hand(), "/steps " + daily.hand(), "/solve 1 " + daily.hand()}) {
    CHECK(bo.says(request).withheld() == Guard::daily_in_group);
  }
  CHECK(bo.says("/play " + daily.hand()).withheld() == Guard::daily_as_own_hand);
}

TEST_CASE_METHOD(Game, "a direct chat is warned once, and asking again forfeits the day") {
  const auto daily = solo.says("daily");
  CHECK(solo.says("steps").withheld() == Guard::daily_warning);
  SECTION("heeding it") { CHECK(solo.says(daily.solution()).kind() == Kind::correct); }
  SECTION("asking again") {
    CHECK(solo.says(daily.hand()).kind() == Kind::solutions);
    CHECK(solo.says(daily.solution()).kind() == Kind::late);
    CHECK(solo.says("stats").replies[0].streak == 0);
  }
}

TEST_CASE_METHOD(Game, "a group credits each solver once, and is shown the solution the next day") {
  admin.says("/subscribe 11:00");
  advance(1h);
  const auto answer = pushes.at(0).solution();
  CHECK_THAT(pushes.at(0).text(), has("in private"));
  CHECK(bo.says(answer).kind() == Kind::correct);
  CHECK(cy.says(answer).replies.at(0).streak == 1);
  CHECK(alone("Cy").says(answer).kind() == Kind::late);
  advance(24h);
  CHECK_THAT(pushes.at(1).text(), has(answer));
}

TEST_CASE_METHOD(Game, "yesterday's puzzle counts until its solution is shown") {
  const auto yesterday = solo.says("daily");
  advance(24h);
  const std::string first = GENERATE("top", "daily", "steps");
  const auto warned = solo.says(first).withheld() == Guard::yesterday_warning;
  CHECK(warned == (first == "steps"));
  solo.says(first);
  solo.says(yesterday.solution());
  CHECK(solo.says("stats").replies[0].streak == (first == "steps" ? 0 : 1));
}

TEST_CASE_METHOD(Game, "solving earns a win and points, which hints lower and time does not") {
  const auto daily = solo.says("daily");
  const auto early = alone("Early").says(daily.solution()).replies.at(0).points;
  const auto helped = alone("Helped");
  helped.says("daily");
  helped.says("hint");
  advance(5h);
  CHECK(solo.says(daily.solution()).replies.at(0).points == early);
  CHECK(helped.says(daily.solution()).replies.at(0).points < early);
  CHECK(solo.points() == early);
  CHECK(solo.says("stats").replies.at(0).wins == 1);

  looker = "id-Looker";
  const auto looked_up = alone("Looker").says(daily.solution());
  CHECK(looked_up.replies.at(0).points == 0);
  CHECK(looked_up.replies.at(0).streak == 1);
  CHECK_FALSE(looked_up.effects.daily_result);
}

TEST_CASE_METHOD(Game, "yesterday's puzzle is offered, asked for or pushed, until it is solved") {
  const auto monday = alone("Other").says("daily");
  solo.says("subscribe 9:00");
  advance(24h);
  const auto check_offer = [&](const Heard& post) {
    CHECK_THAT(post.text(), has("still open") && !has(monday.solution()));
    CHECK_THAT(chat::suggestion_line(post.replies), has("daily yesterday"));
  };
  check_offer(Heard{pushes.at(0)});
  check_offer(solo.says("daily"));
  check_offer(ann.says("/daily"));
  const auto offered = solo.says("昨天的题");
  CHECK(offered.kind() == Kind::daily);
  CHECK(offered.hand() == monday.hand());
  CHECK(solo.says("hint").hand() == monday.hand());
  const auto solved = solo.says(monday.solution());
  CHECK(solved.replies.at(0).streak == 1);
  CHECK(solo.points() == 0);
  CHECK_FALSE(solved.effects.daily_result);
  CHECK_THAT(solo.says("daily").text(), has(monday.solution()));
}

TEST_CASE_METHOD(Game, "whoever was shown yesterday's solution cannot use it in another chat") {
  const auto yesterday = alone("Ann").says("daily yesterday");
  alone("Ann").says("give up");
  CHECK(alone("Ann").says("give up").kind() == Kind::steps);
  bo.says("/daily yesterday");
  CHECK_THAT(ann.says(yesterday.solution()).text(), has("doesn't count"));
}

TEST_CASE_METHOD(Game, "an old puzzle is played for nothing, and a future one is not shown") {
  const auto player = GENERATE(true, false) ? solo : ann;
  const auto old = player.says("/daily 1000");
  CHECK(old.replies.at(0).date == "2026-09-26");
  CHECK(player.says("/每日一题 9月26日").hand() == old.hand());
  CHECK(player.says("/daily 2026-09-26").hand() == old.hand());
  const auto solved = player.says(old.solution());
  CHECK(solved.kind() == Kind::correct);
  CHECK(solved.replies.at(0).streak == 0);
  CHECK(player.points() == 0);
  for (const auto* request : {"/daily 1101", "/daily 0", "/daily tomorrow", "/daily 2027-01-05",
                              "/daily 1/5", "/daily 99999999999"}) {
    CHECK_THAT(player.says(request).text(), has("#1 to #1100"));
  }
}

TEST_CASE_METHOD(Game, "a week earns a freeze, which stats show with the calendar") {
  rules.daily_signature = "公众号：算二十四";
  std::string last;
  for (int day = 0; day < 7; ++day, advance(24h))
    last = solo.says(solo.says("daily").solution()).text();
  CHECK_THAT(last, has("you earn a freeze"));
  CHECK(last.ends_with("🔥 7 days · 公众号：算二十四"));
  CHECK_THAT(solo.says("stats").text(), has("7 wins") && has("🧊 1 freeze"));
  advance(24h);
  const auto after_a_gap = solo.says("daily");
  CHECK_THAT(after_a_gap.text(), has("A freeze kept your streak"));
  CHECK(solo.says(after_a_gap.solution()).replies.at(0).streak == 8);
  CHECK_THAT(solo.says("stats").text(), has("⬜⬜⬜⬜⬜🟩🟩\n🟩🟩🟩🟩🟩🧊🟩") && !has("1 freeze"));
}

TEST_CASE_METHOD(Game, "a group's post links to the page, if that has a public address") {
  CHECK_THAT(ann.says("/daily").text(), !has("?daily"));
  page_url = "https://example.com/24";
  admin.says("/subscribe 9:00");
  advance(24h);
  CHECK_THAT(pushes.at(0).text(), has("https://example.com/24/?daily"));
  CHECK_THAT(solo.says("daily").text(), !has("example.com"));
}

TEST_CASE_METHOD(Game, "an account that cannot push does not suggest subscribing") {
  reach = GENERATE(game::Reach::never, game::Reach::sometimes);
  for (const auto* request : {"daily", "help more", "unsubscribe"}) {
    const auto replies = solo.says(request).replies;
    const auto said = chat::joined_text(replies) + chat::suggestion_line(replies);
    CHECK((said.find("subscribe") != std::string::npos) == (reach != game::Reach::never));
  }
}

TEST_CASE_METHOD(Game, "subscribing says when the first push comes") {
  CHECK_THAT(solo.says("subscribe").text(),
             has("08:00 (Asia/Shanghai)") && has("tomorrow, 2027-01-05"));
  CHECK_THAT(solo.says("订阅 晚上8点半").text(), has("今天（2027-01-04）20:30"));
  CHECK_THAT(solo.says("subscribe 7am Mars/Olympus").text(), has("Mars/Olympus") && has("zone"));
  CHECK_THAT(solo.says("订阅").text(), has("20:30（北京时间）"));
}

TEST_CASE_METHOD(Game, "changing the time or the zone repeats no push and breaks no streak") {
  solo.says("subscribe 11:00");
  advance(1h);
  solo.says(pushes.at(0).solution());
  for (const auto* change :
       {"subscribe 12:00", "unsubscribe", "subscribe 13:30", "set zone America/Los_Angeles"}) {
    solo.says(change);
    advance(1h);
  }
  // It is Sunday night in Los Angeles, and Monday's puzzle has been pushed.
  advance(24h);
  CHECK(pushes.size() == 1);
  advance(15h);
  CHECK(pushes.at(1).replies[0].date == "2027-01-05");

  CHECK(solo.says("set zone Pacific/Kiritimati").kind() == Kind::settings);
  CHECK(solo.says(solo.says("daily").solution()).replies[0].streak == 2);
}

TEST_CASE_METHOD(Game, "another target gives nothing away, and another zone lifts no guard") {
  const auto daily = solo.says("daily");
  CHECK(solo.says(daily.hand() + " = 10").kind() != Kind::error);
  ann.says("/daily");
  admin.says("/set zone UTC-12");
  CHECK(ann.says(daily.hand()).withheld() == Guard::daily_in_group);
}

TEST_CASE_METHOD(Game, "someone who solved it elsewhere does not use up a group's credit") {
  const auto answer = ann.says("/daily").solution();
  alone("Ann").says(answer);
  CHECK(ann.says(answer).kind() == Kind::late);
  CHECK(bo.says(answer).kind() == Kind::correct);
}
