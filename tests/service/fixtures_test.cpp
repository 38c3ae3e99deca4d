// What earlier versions stored must open whole. tests/service/fixtures/README.md says how to add
// the store of a new format.
#include <boost/algorithm/string/replace.hpp>
#include <fstream>

#include "bot/service/stored_replies.hpp"
#include "bot/store/postgres/session.hpp"
#include "bot/store/sqlite/backup.hpp"
#include "bot/store/transfer.hpp"
#include "tests/service/world.hpp"

using namespace bot24;
using namespace bot24::test;

namespace {

const std::filesystem::path fixtures = "tests/service/fixtures";

std::vector<std::filesystem::path> fixtures_named(const std::string& extension) {
  std::vector<std::filesystem::path> found;
  for (const auto& entry : std::filesystem::directory_iterator(fixtures)) {
    if (entry.path().extension() == extension) found.push_back(entry);
  }
  REQUIRE_FALSE(found.empty());
  return found;
}

void restore(const std::filesystem::path& fixture, const ScratchStore& place) {
  if (fixture.extension() == ".sqlite") {
    std::filesystem::copy_file(fixture, place.url());
    return;
  }
  std::ifstream dump(fixture);
  store::postgres::Session(place.url(), patience)
      .run_script({std::istreambuf_iterator<char>(dump), {}});
}

void play_the_story(World& world) {
  world.admin.says("/set seconds 600");
  world.bo.says(world.ann.says("/play").solution(), "won");
  world.ann.says("/play 3 3 8 8");
  world.solo.says("name 独行侠");
  world.solo.says(world.solo.says("daily").solution());
  world.solo.says(world.solo.says("play").solution());
  world.solo.says("subscribe 11:00");
  world.in_group("Cy", "away").says("/play");
  world.bot.advance(90s);
  world.ann.says("/room");
  world.ann.says("/challenge");
}

void check_the_story(const std::string& url) {
  World world(game::Reach::always, {{"database.url", url}});
  world.bot.advance(90s);
  CHECK(world.bo.says("anything", "won").kind() == Kind::correct);
  CHECK_THAT(world.ann.says("/top week").text(), has("Bo — "));
  CHECK(world.bo.points() > 0);
  CHECK_THAT(world.ann.says("/play").text(), has("3 3 8 8") && has("8 min"));
  CHECK(world.cy.says("8/(3-8/3)").kind() == Kind::correct);
  CHECK(world.solo.says("stats").replies.at(0).streak == 1);
  CHECK_THAT(world.solo.says("top").text(), has("独行侠"));
  CHECK(world.in_group("Cy", "away").says("/top").kinds() ==
        Kinds{Kind::leaderboard, Kind::round_over});
  world.bot.advance(25h);
  CHECK(world.mailbox.heard(0).kind() == Kind::daily);
}

}  // namespace

TEST_CASE("write a fixture", "[.fixture]") {
  World world(game::Reach::never, {{"server.public_url", "https://example.org"}});
  play_the_story(world);
  store::sqlite::back_up(world.bot.store().url(), fixtures / "new.sqlite");
}

TEST_CASE("every earlier SQLite store opens, also after a move to PostgreSQL") {
  for (const auto& fixture : fixtures_named(".sqlite")) {
    INFO(fixture);
    const ScratchStore copy(ScratchStore::Driver::sqlite);
    restore(fixture, copy);
    if (ScratchStore::chosen_driver() == ScratchStore::Driver::sqlite) {
      check_the_story(copy.url());
    } else {
      const ScratchStore moved;
      const auto format = copy.number("PRAGMA user_version");
      store::transfer(copy.url(), moved.url());
      CHECK(copy.number("PRAGMA user_version") == format);
      check_the_story(moved.url());
    }
  }
}

TEST_CASE("every earlier PostgreSQL store opens", "[.postgres]") {
  for (const auto& fixture : fixtures_named(".sql")) {
    INFO(fixture);
    const ScratchStore restored;
    restore(fixture, restored);
    check_the_story(restored.url());
  }
}

TEST_CASE("a group keeps its daily ranking from version 0.2.0, and its recent scorers as members") {
  const ScratchStore old;
  const bool is_sqlite = ScratchStore::chosen_driver() == ScratchStore::Driver::sqlite;
  restore(fixtures / (is_sqlite ? "sqlite-6.sqlite" : "postgres-5.sql"), old);
  old.connect()->run("INSERT INTO visits VALUES ('test', 'id-Solo', 'group', 1)");
  World world(game::Reach::always, {{"database.url", old.url()}});
  world.alone("Bo").says(world.alone("Bo").says("daily").solution());
  CHECK_THAT(world.ann.says("/top daily").text(), has("独行侠") && has("Bo"));
}

TEST_CASE("the players whom version 0.2.0's owner ruled on are still listed") {
  const ScratchStore old;
  const bool is_sqlite = ScratchStore::chosen_driver() == ScratchStore::Driver::sqlite;
  restore(fixtures / (is_sqlite ? "sqlite-6.sqlite" : "postgres-5.sql"), old);
  old.connect()->run("UPDATE names SET reviewed_at = 7 WHERE player = 'id-Solo'");
  old.connect()->run(
      R"(INSERT INTO players VALUES ('test', 'id-Rude', '{"hidden_names":["rude"]}'))");
  const World world(game::Reach::always, {{"database.url", old.url()}});
  const auto listed = store::Directory{*old.connect()}.ruled_on({.limit = 9});
  REQUIRE(listed.size() == 2);
  CHECK(listed[0].id == "id-Solo");
  CHECK(listed[1].id == "id-Rude");
}

TEST_CASE("version 0.2.0's nicknames stay where they showed, and a room's results stay") {
  const ScratchStore old;
  const bool is_sqlite = ScratchStore::chosen_driver() == ScratchStore::Driver::sqlite;
  restore(fixtures / (is_sqlite ? "sqlite-6.sqlite" : "postgres-5.sql"), old);
  const auto run = [&](const char* statement) { old.connect()->run(statement); };
  run(R"(UPDATE players SET record = '{"name":"Ace","name_chosen":true,"nickname":"Bo 139"}'
         WHERE id = 'id-Bo')");
  run("INSERT INTO visits VALUES ('test', 'id-Bo', 'other', 1)");
  run(R"(INSERT INTO players
         VALUES ('test', 'id-Cheat', '{"name":"Cheat"}'), ('test', 'id-Damaged', '{"name"'))");
  run("INSERT INTO bans VALUES ('test', 'id-Cheat', 0)");
  run("INSERT INTO rooms (id, used_at, host) VALUES ('r', 1799028000000, 'teacher')");
  run(R"(INSERT INTO names VALUES ('web', 'r', 'p1', 'Pia', 'pia', 0, NULL),
                                  ('web', 'r', 'p2', 'Quin', 'quin', 0, NULL))");
  run("INSERT INTO result_hands VALUES ('r', 4, '[1,2,3,4]'), ('r', 5, '[3,3,8,8]')");
  run("INSERT INTO results VALUES ('r', 5, 'p2', 1500, 1)");
  run(R"(INSERT INTO chats (platform, id, is_group, state) VALUES ('web', 'r', 1,
         '{"podium":{"match":{"standings":[{"player":{"id":"p2","name":"Quin"},"points":12}]}}}'))");

  World world(game::Reach::always, {{"database.url", old.url()}, {"names.need_approval", "true"}});
  const auto bos_name_in = [&](const std::string& group) {
    Person nameless = world.in_group("Bo", group);
    nameless.envelope.user.name.clear();
    return nameless.says("/stats").text();
  };
  world.bo.says("/stats");
  CHECK(bos_name_in("group").starts_with("Bo: "));
  CHECK(bos_name_in("other").starts_with("Bo 139: "));
  CHECK(bos_name_in("new").starts_with("Player "));

  const auto db = old.connect();
  CHECK(store::Bans{*db}.name_of("test", "id-Cheat") == "Cheat");
  CHECK(store::Players{*db}.load("test", "id-Bo").name == "Ace");
  CHECK(store::Players{*db}.load("test", "id-Cheat") == game::Player{});
  const auto results = store::Results{*db}.find({"r"}, "teacher", {}).value();
  REQUIRE(results.players.size() == 2);
  CHECK(results.players[0].name == "Quin");
  CHECK(results.players[0].points == 12);
  CHECK(results.hands.at(1).efforts.at("p2").taken == 1500ms);
}

TEST_CASE("hints, steps, votes and queued replies from before format 8 go on as they were") {
  const ScratchStore old;
  const bool is_sqlite = ScratchStore::chosen_driver() == ScratchStore::Driver::sqlite;
  restore(fixtures / (is_sqlite ? "sqlite-7.sqlite" : "postgres-6.sql"), old);
  const auto now = RunningBot::start_time;
  const auto add_chat = [&](const std::string& id, bool group, const std::string& state) {
    old.connect()->run(
        "INSERT INTO chats (platform, id, is_group, state) VALUES ('test', $1, $2, $3)",
        {id, group,
         boost::replace_all_copy(state, "NOW", std::to_string(now.time_since_epoch().count()))});
  };
  add_chat("with-Di", false, R"({"round":{"id":1,"puzzle":{"numbers":[3,3,8,8]},"opened_at":NOW,
      "hints":2,"steps_so_far":"8除以3\n/check 3-8/3=1/3"}})");
  add_chat("all", true, R"({"order":{"find_all":true,"stop_vote":"id-Bo"},"round":{"id":1,
      "puzzle":{"numbers":[2,4,8,10]},"opened_at":NOW,"skip_vote":"id-Bo"},"match":{"rounds":3,"dealt":1},
      "season_requests":{"user":"id-Asker"},"season_vote":{"user":"id-Bo","count":1,"at":NOW},
      "proposals":[{"by":"id-Bo","at":NOW,"choices":{"settings":{"listen":"commands"}}}],
      "daily":[{"date":20822,"hand":[1,1,1,13],"shown":true,"hints":2}],
      "old_daily":{"date":20000,"hand":[1,4,5,6],"hints":1}})");
  add_chat("damaged", true, R"({"hints")");
  // The daily puzzle expires at midnight in Shanghai.
  old.connect()->run(R"(
      INSERT INTO outbox (platform, chat, is_group, thread, reply_token, topic, subject, priority, held, expires_at, replies)
      VALUES ('old', 'g', 1, '', '', 3, 0, 1, 1, $1, '[]'), ('old', 'g', 1, '', '', 4, 7, 0, 1, $1, '[]'),
             ('old', 'g', 1, '', '', 1, 7, 0, 1, $1, '[]'), ('old', 'g', 1, '', '', 9, 1, 0, 1, $1, '[]'))",
                     {now + 14h});

  World world(game::Reach::always, {{"database.url", old.url()}});
  const Person di = world.alone("Di");
  CHECK_THAT(di.says("hint").text(), has("Hint 3"));
  CHECK(di.says("8÷1/3").kind() == Kind::correct);

  const auto db = old.connect();
  CHECK(db->count("SELECT 1 FROM chats WHERE state LIKE '%id-Asker%'") == 0);
  const auto state = store::Chats{*db}.load({"test", "all", true});
  CHECK(state.order.mode == game::ModeName::find_all);
  CHECK(state.daily.at(0).work.hints == 2);
  CHECK(state.old_dailies.at(0).work.hints == 1);
  CHECK(state.votes ==
        std::vector<game::Vote>{{"set", "id-Bo", now, {{.listen = game::Listen::commands}}},
                                {"skip", "id-Bo"},
                                {"stop", "id-Bo"},
                                {"new_season", "id-Bo", now}});
  CHECK(world.in_group("Cy", "all").says("/skip").kind() == Kind::round_over);

  const auto queued = store::Outbox{*db}.held({"old", "g"}, now);
  REQUIRE(queued.size() == 4);
  CHECK((queued[0].label.news.kind == game::News::Kind::deal && queued[0].label.news.subject == 7));
  CHECK((queued[1].label.is_minor_verdict() && queued[1].label.key == "wrong"));
  CHECK(
      (queued[2].label.key == "ranking 1" && queued[2].label.news.kind == game::News::Kind::none));
  CHECK((queued[3].label.urgency == store::Urgency::daily && queued[3].label.news.subject == 1100));
}

TEST_CASE("a stored reply names its kind, even the default one") {
  CHECK_THAT(service::encode_replies({{Kind::error, "no"}}), has(R"("kind":"error")"));
}
