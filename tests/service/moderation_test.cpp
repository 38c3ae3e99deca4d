#include <future>

#include "tests/service/world.hpp"
#include "tests/support/log_lines.hpp"
#include "tests/support/owner.hpp"

using namespace bot24;
using namespace bot24::test;

namespace {

struct OwnedWorld : World {
  explicit OwnedWorld(RunningBot::Settings settings = {})
      : World(game::Reach::always, with_console(std::move(settings))) {}

  static RunningBot::Settings with_console(RunningBot::Settings settings) {
    settings.emplace("admin.token", "boss");
    return settings;
  }

  /// Gets onto the public ranking.
  static void win_as(const Person& player, const std::string& name) {
    player.says("name " + name);
    REQUIRE(player.says(player.says("play").solution()).kind() == Kind::correct);
  }

  std::string ranking() { return alone("Reader").says("top").text(); }

  Owner owner{bot};
};

}  // namespace

TEST_CASE_METHOD(OwnedWorld,
                 "a name is one person's, whatever its case, width or invisible parts") {
  solo.says("name Ann Lee");
  const Person rival = alone("Rival");
  for (const auto* name : {"Ann Lee", "ANN LEE", "Ａｎｎ　Ｌｅｅ", "AnnLee", "Ann\u200d Lee\ufe0f",
                           "Ann\u3164Lee", "Ann Lee\u2800", "𝐀𝐧𝐧 Lee"}) {
    CAPTURE(name);
    const Heard heard = rival.says(std::string("name ") + name);
    CHECK(heard.kind() == Kind::error);
    CHECK_THAT(heard.text(), has("already has that name"));
  }
  CHECK_THAT(rival.says("name \u3164\u2800").text(), has("nothing that others could see"));
  CHECK_THAT(solo.says("name ANN LEE").text(), has("I'll call you ANN LEE"));

  solo.says("name Annie");
  CHECK_THAT(rival.says("name Ann Lee").text(), has("I'll call you"));
  solo.is_forgotten();
  CHECK(count("names WHERE player = 'id-Solo'") == 0);
  CHECK_THAT(rival.says("name Annie").text(), has("I'll call you"));
}

TEST_CASE_METHOD(OwnedWorld, "of many who ask for one name at once, one gets it") {
  std::array<std::future<Heard>, 8> askers;
  for (std::size_t index = 0; index < askers.size(); ++index) {
    askers.at(index) = std::async(std::launch::async, [asker = alone(std::to_string(index))] {
      return asker.says("name Ace");
    });
  }
  CHECK(std::ranges::count_if(
            askers, [](auto& asker) { return asker.get().kind() == Kind::settings; }) == 1);
}

TEST_CASE("a blocked word is found however it is broken up, and in nicknames too") {
  OwnedWorld world(RunningBot::Settings{{"names.blocked", "idiot,笨蛋，蠢货,💩"}});
  for (const auto* name :
       {"IDIOT", "i d-i.o_t", "ｉｄｉｏｔ", "ídíót", "大笨★蛋", "笨\u200b蛋", "蠢货", "a💩"}) {
    CAPTURE(name);
    CHECK_THAT(world.solo.says(std::string("name ") + name).text(), has("isn't allowed"));
  }
  CHECK_THAT(world.solo.says("name 笨鸟").text(), has("I'll call you 笨鸟"));

  Person rude = world.bo;
  rude.envelope.user.name = "Id.iot";
  const Heard won = rude.says(world.ann.says("/play").solution());
  CHECK(won.kind() == Kind::correct);
  CHECK_THAT(won.text() + world.ann.says("/top").text(), has("Player ") && !has("Id.iot"));
}

TEST_CASE("the settings for names also hold for those that were chosen before") {
  OwnedWorld before;
  OwnedWorld::win_as(before.solo, "Troll");
  const auto [key, value] =
      GENERATE(std::pair{"names.blocked", "troll"}, std::pair{"names.need_approval", "true"});
  OwnedWorld after({{"database.url", before.bot.store().url()}, {key, value}});
  CHECK_THAT(after.ranking(), has("Player ") && !has("Troll"));
}

TEST_CASE("they hold in a group's daily post, a match's standings and replies that are kept") {
  World before(game::Reach::never);
  before.bo.says("/name Troll");
  before.admin.says("/subscribe 09:00");
  before.bo.says(before.ann.says("/daily").solution());
  const auto second = before.bo.says(before.ann.says("/play 5").solution(), "won");
  before.bot.advance(23h);
  REQUIRE(before.count("outbox") == 2);

  const auto [key, value] =
      GENERATE(std::pair{"names.blocked", "troll"}, std::pair{"names.need_approval", "true"});
  World after(game::Reach::never, {{"database.url", before.bot.store().url()}, {key, value}});
  after.bot.advance(23h);
  const auto repeated = after.bo.says("again", "won");
  const auto held = after.ann.says("/stats");
  const auto standings = after.ann.says("/stop");
  CHECK_THAT(repeated.text(), has("Bo: ✅") && !has("Troll"));
  CHECK_THAT(held.text(), has("Solved by: 🥇 Bo") && has("🥇 Bo") && !has("Troll"));
  CHECK_THAT(standings.text(), has("🥇 Bo") && !has("Troll"));
  CHECK(standings.replies.back().entries.value().at(0).name == "Bo");
}

TEST_CASE_METHOD(OwnedWorld, "a reply that waits to be sent gets the name of that moment") {
  mailbox.script({service::Delivery::Result::retry});
  Person rude = in_group("Rude");
  rude.envelope.route = chat::Route::outbox;
  rude.says(ann.says("/play").solution());
  REQUIRE_THAT(mailbox.heard(0).text(), has("Rude: ✅"));
  owner.rules("hide", "id-Rude");
  bot.advance_until([&] { return mailbox.letters().size() > 1; });
  CHECK_THAT(mailbox.heard(1).text(), has("Player ") && has("✅") && !has("Rude"));
}

TEST_CASE_METHOD(OwnedWorld, "an approval can be taken back, and one hidden name brought back") {
  win_as(solo, "Ace");
  owner.rules("approve", "id-Solo");
  owner.rules("reopen", "id-Solo");
  CHECK(owner.gets("players").at_pointer("/new/0/name_state") == "shown");

  const auto rule_on = [&](const char* action, const char* name) {
    REQUIRE(
        owner.posts({{"platform", "test"}, {"id", "id-Solo"}, {"action", action}, {"name", name}})
            .ok());
  };
  rule_on("hide", "Rude");
  rule_on("hide", "Ace");
  rule_on("restore", "Ace");
  CHECK_THAT(ranking(), has("Ace"));
  CHECK_THAT(solo.says("name Rude").text(), has("moderator has removed"));
}

TEST_CASE_METHOD(OwnedWorld, "taking one ruling back leaves the other standing") {
  win_as(solo, "Ace");
  for (const auto* action : {"hide", "ban", "unhide"}) owner.rules(action, "id-Solo");
  CHECK(solo.says("1 4 5 6").silence());
  owner.rules("unban", "id-Solo");
  CHECK_THAT(ranking(), has("Ace"));
  for (const auto* action : {"hide", "unban"}) owner.rules(action, "id-Solo");
  CHECK_THAT(ranking(), !has("Ace"));
}

TEST_CASE_METHOD(OwnedWorld, "a player who is banned and restored keeps their points in a match") {
  admin.says("/set pause off");
  const auto second = bo.says(ann.says("/play 3").solution());
  owner.rules("ban", "id-Bo");
  CHECK(owner.gets("players").at_pointer("/banned/0/name") == "Bo");
  const auto third = cy.says(second.solution());
  CHECK_THAT(third.text(), has("After round 2") && !has("Bo") && !has("Player"));
  owner.rules("restore", "id-Bo");
  const auto podium = ann.says("/stop").replies.back().entries.value();
  REQUIRE(podium.size() == 2);
  CHECK(std::ranges::find(podium, "Bo", &chat::Entry::name)->points == bo.points());

  owner.rules("ban", "id-Bo");
  bo.is_forgotten();
  CHECK(owner.gets("players").at_pointer("/banned/0/name") == "");
}

TEST_CASE_METHOD(OwnedWorld, "a banned subscriber gets no push until they are restored") {
  for (const auto* command : {"subscribe 11:00", "set seconds 30", "play"}) solo.says(command);
  owner.rules("ban", "id-Solo");
  bot.advance(1h);
  bot.send_due();
  CHECK(mailbox.letters().empty());
  owner.rules("restore", "id-Solo");
  bot.advance(24h);
  CHECK(mailbox.heard(0).replies.at(0).date == "2027-01-05");
}

TEST_CASE("a name that needs approval is seen by nobody else until then") {
  OwnedWorld world(RunningBot::Settings{{"names.need_approval", "true"}});
  CHECK_THAT(world.in_group("Solo").says("/name Ace").text(),
             has("once it has been approved") && !has("Ace"));
  OwnedWorld::win_as(world.solo, "Ace");
  CHECK_THAT(world.ranking(), !has("Ace"));
  CHECK_THAT(world.in_group("Solo").says("/stats").text(), has("Solo: "));
  CHECK(world.owner.gets("players").at_pointer("/new/0/name_state") == "waiting");

  const auto stale = world.owner.posts(
      {{"platform", "test"}, {"id", "id-Solo"}, {"action", "approve"}, {"name", "Bee"}});
  CHECK(stale.status == 409);
  world.owner.rules("approve", "id-Solo");
  CHECK_THAT(world.ranking(), has("Ace"));
  CHECK(world.owner.gets("players").at("new").as_array().empty());

  world.solo.says("name Rude");
  CHECK_THAT(world.ranking(), !has("Rude"));
  CHECK(world.owner.gets("players").at_pointer("/new/0/name") == "Rude");
}

TEST_CASE("a hidden name leaves rankings and games, and cannot be chosen again") {
  const LogLines log;
  OwnedWorld world;
  const Person troll = world.in_group("Solo");
  OwnedWorld::win_as(world.solo, "Rude");
  world.admin.says("/set pause off");
  const auto second = troll.says(world.ann.says("/play 3").solution());
  const auto points = world.solo.points();

  world.owner.rules("hide", "id-Solo");
  CHECK(log.count("admin: hide for the test player id-Solo") == 1);
  CHECK_THAT(world.ranking() + world.ann.says("/top").text(), !has("Rude"));
  CHECK_THAT(world.bo.says(second.solution()).text(), has("After round 2") && !has("Rude"));
  CHECK(world.solo.points() == points);
  CHECK_THAT(world.solo.says("name r u d e!").text(), has("moderator has removed"));

  world.owner.rules("restore", "id-Solo");
  CHECK_THAT(world.ranking(), has("Rude"));
  world.owner.rules("hide", "id-Solo");
  world.solo.says("name Polite");
  CHECK_THAT(world.ranking(), has("Polite"));
}

TEST_CASE_METHOD(OwnedWorld, "a platform's nickname can be hidden too") {
  bo.says(ann.says("/play").solution());
  owner.rules("hide", "id-Bo");
  CHECK_THAT(bo.says("/stats").text() + ann.says("/top").text(),
             !has(" Bo") && !Catch::Matchers::StartsWith("Bo"));
}

TEST_CASE_METHOD(OwnedWorld, "hiding goes by the name that the owner saw, or that others see") {
  win_as(solo, "Polite");
  REQUIRE(
      owner.posts({{"platform", "test"}, {"id", "id-Solo"}, {"action", "hide"}, {"name", "Rude"}})
          .ok());
  CHECK_THAT(ranking(), has("Polite"));
  CHECK_THAT(solo.says("name Rude").text(), has("moderator has removed"));

  owner.rules("hide", "id-Solo");
  CHECK(in_group("Solo").says("/stats").text().starts_with("Solo: "));
  owner.rules("hide", "id-Solo");
  CHECK(in_group("Solo").says("/stats").text().starts_with("Player "));
  owner.rules("ban", "id-Solo");
  owner.rules("restore", "id-Solo");
  CHECK_THAT(ranking(), has("Player "));
}

TEST_CASE_METHOD(OwnedWorld, "a banned player is ignored and unranked, even after `forget me`") {
  win_as(solo, "Cheat");
  const auto points = solo.points();
  const auto round = ann.says("/play");
  owner.rules("ban", "id-Solo");
  CHECK(solo.says("1 4 5 6").silence());
  CHECK(in_group("Solo").says(round.solution()).silence());
  CHECK_THAT(ranking() + alone("Reader").says("top week").text(), !has("Cheat"));
  CHECK(in_group("Solo", "group", game::Role::admin).says("/unsubscribe").silence());
  CHECK(solo.says("unsubscribe").kind() == Kind::unsubscribed);
  CHECK(owner.gets("players").at_pointer("/banned/0/id") == "id-Solo");

  owner.rules("restore", "id-Solo");
  CHECK(solo.points() == points);
  owner.rules("ban", "id-Solo");
  CHECK_THAT(solo.is_forgotten().text(), has("erased"));
  CHECK(solo.says("play").silence());
}

TEST_CASE_METHOD(OwnedWorld, "a reset erases one player's scores, and nothing else") {
  win_as(solo, "Ace");
  win_as(alone("Other"), "Bee");
  owner.rules("reset", "id-Solo");
  CHECK_THAT(ranking(), has("Bee") && !has("Ace"));
  solo.says(solo.says("play").solution());
  CHECK_THAT(ranking(), has("Ace"));
  CHECK(solo.says("stats").replies.at(0).wins == 1);
}

TEST_CASE_METHOD(OwnedWorld, "a ruling that cannot be carried out says why") {
  const auto refusal = [&](const boost::json::object& ruling) {
    const auto response = owner.posts(ruling);
    return std::to_string(response.status) + response.body;
  };
  CHECK_THAT(refusal({{"platform", "irc"}, {"id", "x"}, {"action", "ban"}}),
             has("400") && has("platform must be one of api"));
  CHECK_THAT(refusal({{"platform", "test"}, {"id", "x"}, {"action", "mute"}}),
             has("400") && has("action must be one of approve"));
  CHECK_THAT(refusal({{"platform", "test"}, {"action", "ban"}}),
             has("400") && has("id is missing"));
  Person nameless = solo;
  nameless.envelope.user.name.clear();
  nameless.says("play");
  CHECK_THAT(refusal({{"platform", "test"}, {"id", "id-Solo"}, {"action", "hide"}}),
             has("404") && has("no name"));
  for (const auto* action : {"approve", "hide", "ban", "restore", "reopen"}) {
    CHECK_THAT(refusal({{"platform", "test"}, {"id", "Solo"}, {"action", action}}),
               has("404") && has("no player"));
  }
  CHECK(count("bans") == 0);
  CHECK_THAT(refusal({{"platform", "test"}, {"id", 7}, {"action", "reset"}}),
             has("404") && has("no player"));
}

TEST_CASE("a ruling holds at once on another replica", "[.postgres]") {
  OwnedWorld one;
  OwnedWorld two(RunningBot::Settings{{"database.url", one.bot.store().url()}});
  OwnedWorld::win_as(two.solo, "Rude");
  CHECK_THAT(one.alone("Rival").says("name rude").text(), has("already has"));
  one.owner.rules("hide", "id-Solo");
  CHECK_THAT(two.ranking(), !has("Rude"));
  one.owner.rules("ban", "id-Solo");
  CHECK(two.solo.says("1 4 5 6").silence());
}

TEST_CASE("of those who shared a name in an earlier format, the best keeps it") {
  OwnedWorld world;
  OwnedWorld::win_as(world.alone("A"), "first");
  OwnedWorld::win_as(world.alone("B"), "second");
  const auto store = world.bot.store().connect();
  store->run(R"(UPDATE players SET record = '{"name":"Ann"}')");
  store->run("UPDATE scores SET points = 99 WHERE player = 'id-B'");
  store->run("UPDATE names SET name = '', name_key = NULL");
  world.bot.restart();
  CHECK_THAT(world.ranking(), has("Ann — 99 points") && has("Ann (2) — "));
}
