#include <future>
#include <set>

#include "tests/service/world.hpp"

using namespace bot24;
using namespace bot24::test;

namespace {

std::vector<Heard> twenty_at_once(const std::function<Heard(int)>& say) {
  std::vector<std::future<Heard>> futures;
  futures.reserve(20);
  for (int index = 0; index < 20; ++index)
    futures.push_back(std::async(std::launch::async, say, index));
  std::vector<Heard> heard;
  heard.reserve(futures.size());
  for (auto& future : futures) heard.push_back(future.get());
  return heard;
}

}  // namespace

TEST_CASE_METHOD(World, "twenty right answers at once give one winner") {
  const auto answer = ann.says("/play").solution();
  const auto heard =
      twenty_at_once([&](int index) { return in_group("P" + std::to_string(index)).says(answer); });
  CHECK(std::ranges::count(heard, Kind::correct, &Heard::kind) == 1);
  CHECK(std::ranges::count(heard, Kind::late, &Heard::kind) == 19);
  CHECK(count("scores WHERE period = 0 AND wins = 1") == 1);
}

TEST_CASE_METHOD(World, "of twenty who solve the daily puzzle at once, each has their own rank") {
  const auto answer = solo.says("daily").solution();
  for (int index = 0; index < 20; ++index) alone(std::to_string(index)).says("daily");
  std::set<std::string> texts;
  for (const auto& heard : twenty_at_once([&](int index) {
         Person solver = alone(std::to_string(index));
         solver.envelope.user.name = "Twin";
         return solver.says(answer);
       })) {
    CHECK(heard.kind() == Kind::correct);
    texts.insert(heard.text());
  }
  CHECK(texts.size() == 20);
}

TEST_CASE_METHOD(World, "a message delivered again scores once and gets the same reply") {
  const auto answer = ann.says("/play").solution();
  const auto heard = twenty_at_once([&](int) { return bo.says(answer, "same"); });
  CHECK(heard[0].kind() == Kind::correct);
  CHECK(std::ranges::count(heard, heard[0].text(), &Heard::text) == 20);
  bot.restart(47h);
  CHECK(bo.says(answer, "same").text() == heard[0].text());
  CHECK(bo.says("/stats").replies[0].wins == 1);
}

TEST_CASE_METHOD(World, "a round and its deadline survive a restart") {
  const auto round = ann.says("/play");
  bot.restart(30s);
  CHECK_THAT(bo.says("/play").text(), has(round.hand()) && has("60 s"));
  bot.restart(1h);
  CHECK(mailbox.heard(0).kind() == Kind::round_over);
}

TEST_CASE_METHOD(World, "a locked store says try again, and solving goes on") {
  const auto answer = ann.says("/play").solution();
  {
    const auto other = bot.store().block_writes();
    const auto refused = bo.says(answer, "retried");
    CHECK(refused.kind() == Kind::error);
    CHECK_THAT(refused.text(), has("try again"));
    CHECK(solo.says("3 3 8 8").kind() == Kind::solutions);
  }
  CHECK(bo.says(answer, "retried").kind() == Kind::correct);
}

TEST_CASE("old message ids and stale pushes are pruned") {
  World world(game::Reach::never);
  world.ann.says("/play");
  world.bot.advance(90s);
  CHECK(world.count("outbox") == 1);
  world.bot.advance(24h);
  CHECK(world.count("outbox") == 0);
  CHECK(world.count("messages") == 1);
  world.bot.advance(24h);
  CHECK(world.count("messages") == 0);
}

TEST_CASE_METHOD(World, "forget me asks once, then leaves no trace of the name") {
  admin.says("/set pause off");
  const Person here = in_group("Zaphod");
  const Person elsewhere = in_group("Zaphod", "elsewhere");
  const Person direct = alone("Zaphod");
  const auto first = ann.says("/play 3").solution();
  const auto second = here.says(first, "won").solution();
  bo.says(first);
  elsewhere.says(elsewhere.says("/daily").solution());
  direct.says("subscribe");

  const auto question = direct.says("forget me");
  CHECK(count("scores WHERE period = 0 AND player = 'id-Zaphod'") == 2);
  direct.says(question.suggestion());
  CHECK(here.says(first, "won").silence());
  CHECK(bo.says(second).kind() == Kind::correct);
  CHECK(ann.says("/top").replies[0].entries->size() == 1);
  CHECK(count("chats WHERE daily_push IS NOT NULL") == 0);
  CHECK(count("players WHERE id = 'id-Zaphod'") + count("visits WHERE player = 'id-Zaphod'") == 0);
  CHECK(count("messages WHERE replies LIKE '%Zaphod%'") == 0);
  CHECK(count("chats WHERE state LIKE '%Zaphod%'") == 0);
}

TEST_CASE_METHOD(World, "a confirmation that nobody was asked for erases nothing") {
  solo.says(solo.says("play").solution());
  CHECK_THAT(solo.says("forget me confirm").text(), has("If you are sure"));
  bot.advance(3min);
  CHECK_THAT(solo.says("forget me confirm").text(), has("If you are sure"));
  CHECK(solo.says("stats").replies.at(0).wins == 1);
}

TEST_CASE_METHOD(World, "forget me asks again after a change of mind, and blanks no one else") {
  const Person brief = in_group("e");
  const auto round = ann.says("/play", "deal");
  const auto question = brief.says("/forget me").text();
  brief.says("/hint");
  CHECK(brief.says("/forget me").text() == question);
  CHECK(brief.says("/forget me").text() == question);
  CHECK_THAT(brief.says("/forget me confirm").text(), has("erased"));
  CHECK(ann.says("/play", "deal").text() == round.text());
}

TEST_CASE_METHOD(World, "forget me finds a look at the scores that went through the outbox") {
  Person onlooker = in_group("Zaphod", "elsewhere");
  onlooker.envelope.route = chat::Route::outbox;
  onlooker.says("/top");
  REQUIRE(count("messages WHERE people LIKE '%Zaphod%'") == 1);
  const Person direct = alone("Zaphod");
  direct.says(direct.says("forget me").suggestion());
  CHECK(count("messages WHERE people LIKE '%Zaphod%'") == 0);
}

TEST_CASE_METHOD(World, "a chat whose state is damaged can play on, with its scores") {
  bo.says(ann.says("/play").solution());
  bot.store().connect()->run("UPDATE chats SET state = '{oops'");
  CHECK(ann.says("/play").kind() == Kind::round_started);
  CHECK(bo.points() > 0);
}
