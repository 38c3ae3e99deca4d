#include "bot/service/owner/people_sketch.hpp"
#include "tests/service/world.hpp"
#include "tests/support/owner.hpp"

using namespace bot24;
using namespace bot24::test;

namespace {

struct CountedWorld : World {
  CountedWorld() : World(game::Reach::always, {{"admin.token", "boss"}}) {}

  boost::json::value health() const {
    const auto platforms = owner.gets("usage").at("platforms").as_array();
    return platforms.back();
  }

  Owner owner{bot};
};

}  // namespace

TEST_CASE("a sketch is exact for a few people, and within 2% for any number") {
  service::PeopleSketch sketch;
  CHECK(sketch.estimate() == 0);
  int added = 0;
  for (const int people : {1, 3, 40, 1'000, 30'000, 80'000, 150'000, 1'000'000}) {
    for (; added < people; ++added) sketch.add("o-reader-" + std::to_string(added));
    sketch.add("o-reader-0");
    CHECK(std::abs(sketch.estimate() - people) <= people / 50);
  }
}

TEST_CASE_METHOD(CountedWorld, "each day counts its people, hands, rounds and daily solvers") {
  solo.says("1 4 5 6");
  solo.says("why?");
  solo.says(solo.says("daily").solution(), "solved");
  solo.says("anything", "solved");
  ann.says("/play 2");
  bo.says("nice weather");
  bot.advance(90s);
  bot.advance(8s);
  bot.restart(14h);
  ann.says("1 1 1 1");
  CHECK(owner.gets("usage").at("days") == boost::json::parse(R"([
      {"date":"2027-01-04","platform":"test","people":2,"messages":5,"solves":1,"rounds":2,"daily_solvers":1},
      {"date":"2027-01-05","platform":"test","people":1,"messages":1,"solves":1,"rounds":0,"daily_solvers":0}])"));
  CHECK(owner.gets("usage?days=1").at("days").as_array().size() == 1);
  CHECK_THAT(bot.http().get("/api/v1/admin/usage?days=0", Owner::headers()).body,
             has("from 1 to 366"));
}

TEST_CASE_METHOD(CountedWorld, "a hand that is delivered again is not counted again") {
  solo.says("1 4 5 6", "first");
  solo.says("3 3 8 8", "second");
  CHECK(solo.says("1 4 5 6", "first").kind() == Kind::solutions);
  CHECK(owner.gets("usage").at_pointer("/days/0/solves") == 2);
  CHECK(owner.gets("usage").at_pointer("/days/0/messages") == 2);
}

TEST_CASE_METHOD(CountedWorld, "a visitor of Solve is one of the people") {
  for (int visit = 0; visit < 2; ++visit) REQUIRE(bot.http().get("/web/solve?text=1,4,5,6").ok());
  const auto day = owner.gets("usage").at_pointer("/days/0");
  CHECK(day.at("people") == 1);
  CHECK(day.at("solves") == 2);
}

TEST_CASE_METHOD(CountedWorld, "counts wait while the store cannot write", "[sqlite]") {
  {
    const auto other = bot.store().block_writes();
    CHECK(solo.says("1 4 5 6").kind() == Kind::solutions);
    CHECK(bot.http().get("/api/v1/admin/usage", Owner::headers()).status == 503);
  }
  CHECK(owner.gets("usage").at_pointer("/days/0/messages") == 1);
}

TEST_CASE_METHOD(CountedWorld, "someone who writes to two replicas counts once", "[.postgres]") {
  World two(game::Reach::always, {{"database.url", bot.store().url()}});
  solo.says("1 4 5 6");
  two.solo.says("1 4 5 6");
  two.ann.says("1 4 5 6");
  two.bot.advance(0s);
  const auto day = owner.gets("usage").at_pointer("/days/0");
  CHECK(day.at("people") == 2);
  CHECK(day.at("messages") == 3);
}

TEST_CASE_METHOD(CountedWorld, "a platform's health has its subscribers and its last fault") {
  CHECK(health().at("health") == "unused");
  solo.says("subscribe 11:00");
  CHECK(health().at("health") == "ok");
  CHECK(health().at("subscribers") == 1);
  mailbox.script({service::Delivery::Result::refused, "status 400"});
  bot.advance(1h);
  settle();
  CHECK(health().at("health") == "fault");
  bot.restart(1h);
  CHECK(health().at("health") == "fault");
  CHECK(health().at_pointer("/last_fault/remedy") == "check_sending");
  solo.says("1 4 5 6");
  CHECK(health().at("health") == "ok");
  CHECK(health().at_pointer("/last_fault/text") == "a message was not delivered: status 400");
}

TEST_CASE_METHOD(CountedWorld, "today's post is the daily puzzle, with a picture") {
  const auto post = owner.gets("post?language=en");
  CHECK_THAT(post.at("text").as_string().c_str(),
             has(solo.says("daily").hand()) && has("Yesterday") && has("send /24"));
  CHECK(bot.http().get(post.at("picture").as_string().c_str()).body.starts_with("\x89PNG"));
}

TEST_CASE("the console is off without its token") {
  const RunningBot bot(RunningBot::Settings{{"api.token", "boss"}});
  for (const auto* path : {"/admin", "/admin/words", "/api/v1/admin/usage"}) {
    CHECK(bot.http().get(path, Owner::headers()).status == 404);
  }
}

TEST_CASE_METHOD(CountedWorld,
                 "after ten wrong tokens an address must wait, even with the right one") {
  for (int use = 0; use < 12; ++use) owner.gets("players");
  CHECK_THAT(bot.http().get("/api/v1/admin/usage?token=boss").body, has("Bearer <admin.token>"));
  for (int guess = 1; guess < 10; ++guess) {
    CHECK(bot.http().get("/api/v1/admin/usage", {{"Authorization", "Bearer guess"}}).status == 401);
  }
  const auto limited = bot.http().get("/api/v1/admin/usage", Owner::headers());
  CHECK(limited.status == 429);
  CHECK_THAT(limited.body, has("wrong values of admin.token"));
  bot.advance(1min);
  owner.gets("usage");
}
