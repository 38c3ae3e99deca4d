#include "tests/service/world.hpp"
#include "tests/site/web/visitor.hpp"
#include "tests/support/owner.hpp"

using namespace bot24;
using namespace bot24::test;

namespace {

/// Ann, Bo and Cy have played in the group, which has seen today's puzzle.
struct League : World {
  explicit League(RunningBot::Settings settings = {})
      : World(game::Reach::always, std::move(settings)) {
    for (const Person* member : {&bo, &cy}) member->says("/set");
  }

  Heard solves_in_private(const std::string& name, game::Duration taking = 30s) {
    const Heard puzzle = alone(name).says("daily");
    bot.advance(taking);
    return alone(name).says(puzzle.solution());
  }

  /// All that has been pushed to that group.
  std::vector<std::string> told(const std::string& group = "group") {
    settle();
    std::vector<std::string> texts;
    for (const auto& letter : mailbox.letters()) {
      if (letter.push.chat.id == group) texts.push_back(chat::joined_text(letter.push.replies));
    }
    return texts;
  }

  /// The share line of a new visitor of the page.
  std::string share_line() {
    const Visitor visitor(bot);
    const auto shown = visitor.moves("daily", {{"action", "daily"}});
    bot.advance(40s);
    const auto solved = visitor.says("daily", answer_to(shown, "/daily/numbers"));
    return "24 Daily #1100 ✅ no hints · " + text_at(solved, "/daily/receipt") +
           "\nhttps://x.example/?daily";
  }

  const Heard post = ann.says("/daily");
};

}  // namespace

TEST_CASE(
    "a private solve counts in the group, which hears of the first at once and the rest together") {
  League league;
  const auto points = league.solves_in_private("Ann").replies.at(0).points;
  league.solves_in_private("Bo", 20s);
  league.solves_in_private("Cy", 50s);
  CHECK(league.told() ==
        std::vector<std::string>{"✅ Ann is the first here to solve today's puzzle."});
  league.bot.restart(4h);
  league.bot.advance(0s);
  CHECK(league.told().at(1) == "✅ Bo and Cy solved today's puzzle too. That makes 3 of you.");
  CHECK(league.ann.points() == points);
  CHECK(league.ann.says("/stats").replies.at(0).points == points);
  CHECK(league.ann.says("/stats").replies.at(0).wins == 1);

  league.bot.advance(24h);
  CHECK_THAT(league.ann.says("/daily").text(),
             has("Solved by: 🥇 Bo (20 s), 🥈 Ann (30 s), 🥉 Cy (50 s)"));
}

TEST_CASE("only a player's own leagues hear of them") {
  League league;
  league.in_group("Bo", "other").says("/daily");
  league.in_group("Di", "third").says("/daily");
  league.solves_in_private("Ann");
  CHECK(league.told("other").empty());
  league.in_group("Bo", "other").says(league.post.solution());
  CHECK(league.bo.points() == league.in_group("Bo", "other").points());
  CHECK(league.bo.points() > 0);
  CHECK(league.told("third").empty());
  CHECK_THAT(league.in_group("Di", "third").says("/top daily").text(), has("Nobody"));
}

TEST_CASE("membership lasts 14 days from a move, and from the button until it is left") {
  League league;
  const std::string button = league.post.replies.at(0).private_answer.value().command;
  CHECK(league.alone("Di").says(button).kind() == Kind::daily);
  league.alone("Ed").says(button);
  CHECK(league.in_group("Ed").says("/leave league").kind() == Kind::league);
  league.bot.advance(24h);
  league.bo.says("/daily");
  league.bot.advance(14 * 24h);
  league.in_group("Ed").says("/daily");
  CHECK_THAT(league.alone("Ed").says(button).text(), has("won't count there"));
  for (const auto* name : {"Ann", "Bo", "Di", "Ed"}) league.solves_in_private(name);
  CHECK_THAT(league.cy.says("/top daily").text(),
             has("Bo") && has("Di") && !has("Ann") && !has("Ed"));
  league.in_group("Ed").says("/加入联赛");
  CHECK_THAT(league.cy.says("/top daily").text(), has("Ed"));
}

TEST_CASE("the button leads to the group's own date, and credits an earlier solve") {
  League league;
  const std::string button = league.post.replies.at(0).private_answer.value().command;
  league.solves_in_private("Di");
  league.alone("Di").says(button);
  league.alone("Di").says(button);
  CHECK(league.told().size() == 1);
  CHECK(league.cy.says("/top").replies.at(0).entries.value().at(0).wins == 1);

  league.admin.says("/set zone America/Chicago");
  CHECK(league.alone("Ed").says(button).replies.at(0).date == "2027-01-03");
}

TEST_CASE("a posted solution keeps its points and streak for others, and takes no place") {
  League league;
  league.bot.advance(5min);
  league.ann.says(league.post.solution());
  const Heard in_public = league.bo.says(league.post.solution());
  const Heard in_private = league.solves_in_private("Cy", 0s);
  for (const Heard& copy : {in_public, in_private}) {
    CHECK_THAT(copy.text(), has("takes no place"));
    CHECK(copy.replies.at(0).points > 0);
    CHECK(copy.replies.at(0).streak == 1);
  }
  CHECK(league.cy.points() == league.ann.points());
  CHECK(league.ann.says("/top daily").replies.at(0).entries.value().size() == 1);
  CHECK(league.solo.says("top daily").replies.at(0).entries.value().size() == 1);
  CHECK_THAT(league.solves_in_private("Stranger").text(), !has("takes no place"));
}

TEST_CASE("someone who copies a solution and only then joins takes no place in the group") {
  League league;
  league.ann.says(league.post.solution());
  league.solves_in_private("Lurker", 1s);
  CHECK_THAT(league.in_group("Lurker").says("/join league").text(), has("You are in"));
  CHECK_THAT(league.in_group("Lurker").says("/top daily").text(), has("Lurker solved it too"));
}

TEST_CASE("a league gets no points that were not earned, or that the owner took away") {
  League league(RunningBot::Settings{{"admin.token", "boss"}});
  league.solves_in_private("Ann");
  Owner{league.bot}.rules("reset", "id-Ann");
  league.ann.says("/daily");
  CHECK(league.ann.points() == 0);

  league.admin.says("/set zone America/Chicago");
  league.alone("Di").says(league.alone("Di").says("daily yesterday").solution());
  league.in_group("Di").says("/daily");
  CHECK(league.in_group("Di").points() == 0);
}

TEST_CASE("a member's direct chat takes the puzzle that is still today's in their group") {
  League league;
  league.admin.says("/set zone America/Chicago");
  CHECK(league.alone("Bo").says(league.ann.says("/daily").solution()).replies.at(0).points > 0);
  CHECK_THAT(league.ann.says("/top daily").text(), has("#1099") && has("🥇 Bo"));
}

TEST_CASE("a receipt credits whoever first posts it, once") {
  League league;
  const std::string line = league.share_line();
  league.bot.advance(1s);
  league.ann.says(league.post.solution());
  CHECK_THAT(league.alone("Bo").says(line).text(), has("Send it there"));
  CHECK(league.ann.says(line).kind() == Kind::late);
  const Heard credited = league.bo.says(line);
  CHECK(credited.kind() == Kind::correct);
  CHECK(credited.replies.at(0).streak == 1);
  CHECK(league.bo.says(line).kind() == Kind::late);
  CHECK(league.bo.points() == credited.replies.at(0).points);
  // It was solved before Ann posted that solution.
  CHECK_THAT(league.bo.says("/top daily").text(), has("Bo — no hints, 40 s"));

  for (const std::string& refused : {line, std::string("24 Daily ✅ 24R-0123456789")}) {
    CHECK_THAT(league.cy.says(refused).text(), has("can't accept"));
    CHECK(league.cy.points() == 0);
  }
  CHECK_THAT(league.cy.says(league.share_line()).text(), has("takes no place"));
  const std::string kept = league.share_line();
  league.bot.advance(48h);
  CHECK_THAT(league.in_group("Di").says(kept).text(), has("earlier puzzle"));
}

TEST_CASE("the forgotten, the banned and blocked names leave a league's news and posts") {
  League league({{"admin.token", "boss"}, {"names.blocked", "rude"}});
  league.in_group("Rude").says("/daily");
  for (const auto* name : {"Ann", "Bo", "Cy", "Rude"}) league.solves_in_private(name);
  league.alone("Bo").is_forgotten();
  Owner{league.bot}.rules("ban", "id-Cy");
  league.bot.advance(4h);
  const std::string news = league.told().at(1);
  CHECK_THAT(news, has("2 of you"));
  league.bot.advance(24h);
  for (const auto& text : {news, league.ann.says("/daily").text()})
    CHECK_THAT(text, !has("Bo") && !has("Cy") && !has("Rude") && has("Player "));
  CHECK(league.count("daily_solvers WHERE player = 'id-Bo'") == 0);
}

TEST_CASE("a group that has asked for quiet is credited, and not told") {
  League league;
  league.admin.says(GENERATE("/set listen off", "/set hours 19:00-22:00"));
  league.solves_in_private("Ann");
  CHECK(league.told().empty());
  CHECK(league.count("daily_solvers WHERE league = 'group'") == 1);
}

TEST_CASE("earlier weeks can be looked up, and a ranking shows the asker's own place") {
  World world;
  for (int player = 0; player < 11; ++player) {
    const Person member = world.in_group("P" + std::to_string(player));
    for (int round = 0; round < 2; ++round) member.says(member.says("/play expert").solution());
  }
  world.ann.says(world.ann.says("/play kids").solution());
  CHECK_THAT(world.ann.says("/top").text(), has("\n12. Ann — "));
  CHECK_FALSE(world.bo.says("/top").replies.at(0).place);
  world.bot.advance(7 * 24h);
  CHECK(world.ann.says("/排行榜 上周").replies.at(0).place == 12);
  world.bot.advance(11 * 7 * 24h);
  CHECK(world.ann.says("/top 12 weeks ago").replies.at(0).place == 12);
  CHECK(world.ann.says("/top last week").replies.at(0).entries.value().empty());

  world.solo.says(world.solo.says("play").solution());
  CHECK_THAT(world.solo.says("top").text(), has("🥇 You — "));
}
