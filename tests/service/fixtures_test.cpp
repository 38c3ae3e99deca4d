// What earlier versions stored must open whole. tests/service/fixtures/README.md says how to add
// the store of a new format.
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
}

void check_the_story(const std::string& url) {
  World world(game::Reach::always, {{"database.url", url}});
  world.bot.advance(90s);
  CHECK(world.bo.says("anything", "won").kind() == Kind::correct);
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
  World world(game::Reach::never);
  play_the_story(world);
  store::sqlite::back_up(world.bot.store().url(), fixtures / "new.sqlite");
}

TEST_CASE("every earlier SQLite store opens, also after a move to PostgreSQL") {
  for (const auto& fixture : fixtures_named(".sqlite")) {
    INFO(fixture);
    const ScratchStore copy(ScratchStore::Driver::sqlite);
    std::filesystem::copy_file(fixture, copy.url());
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
    std::ifstream dump(fixture);
    store::postgres::Session(restored.url(), patience)
        .run_script({std::istreambuf_iterator<char>(dump), {}});
    check_the_story(restored.url());
  }
}

TEST_CASE("a stored reply names its kind, even the default one") {
  CHECK_THAT(service::encode_replies({{Kind::error, "no"}}), has(R"("kind":"error")"));
}
