#include <fstream>

#include "bot/store/sqlite/backup.hpp"
#include "bot/store/store.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/raw_sqlite.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace bot24;
using test::has;

namespace {

const game::Chat chat{"test", "c"};
constexpr game::Date date{std::chrono::year{2027} / 1 / 4};

std::string bytes_of(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

void set_zone(store::Store& store, const std::string& zone) {
  store::transact_and_wait(store, chat, [&](store::Transaction& tables) {
    tables.chats.save(chat, {.settings = {.zone = zone}}, {});
  });
}

std::string zone_in(store::Store& store) { return store.peek(chat, "", {}).state.settings.zone; }

}  // namespace

TEST_CASE("a file that is not this version's store is refused, untouched") {
  const test::ScratchFolder folder;
  const auto path = folder / "store.db";
  std::string cause;
  SECTION("from a newer version") {
    store::open({path});
    test::RawSqlite(path).run("PRAGMA user_version = 999");
    cause = "newer bot24";
  }
  SECTION("another program's") {
    test::RawSqlite(path).run("CREATE TABLE notes (text)");
    cause = "another program";
  }
  SECTION("no database at all") {
    std::ofstream(path) << "Dear diary, today I made 24 from four numbers.";
    cause = "not a database";
  }
  const auto before = bytes_of(path);
  CHECK_THROWS_WITH(store::open({path}), has(cause) && has(path));
  CHECK(bytes_of(path) == before);
}

TEST_CASE("a missing folder is named") {
  const test::ScratchFolder folder;
  CHECK_THROWS_WITH(store::open({folder / "none/store.db"}), has("No such file") && has("none/"));
}

TEST_CASE("a locked file fails writes but not reads, and works again afterwards") {
  const test::ScratchFolder folder;
  const auto store = store::open({folder / "store.db"});
  set_zone(*store, "before");
  {
    test::RawSqlite other(folder / "store.db");
    other.run("BEGIN EXCLUSIVE");
    CHECK_THROWS_WITH(set_zone(*store, "during"), has("locked"));
    CHECK(zone_in(*store) == "before");
  }
  set_zone(*store, "after");
  CHECK(zone_in(*store) == "after");
}

TEST_CASE("a stored daily puzzle stands, whatever this version would choose") {
  const test::ScratchFolder folder;
  const auto store = store::open({folder / "store.db"});
  game::Hand hand;
  const auto read = [&](store::Transaction& tables) { hand = tables.puzzles.on(date).hand; };
  store::transact_and_wait(*store, chat, read);
  test::RawSqlite(folder / "store.db").run("UPDATE puzzles SET hand = '[3,3,8,8]'");
  store::transact_and_wait(*store, chat, read);
  CHECK(hand == game::Hand{3, 3, 8, 8});
}

TEST_CASE("a backup of an open store restores, and replaces only an earlier backup") {
  const test::ScratchFolder folder;
  const auto path = folder / "store.db";
  const auto store = store::open({path});
  store::sqlite::back_up(path, folder / "copy.db");
  set_zone(*store, "kept");
  store::sqlite::back_up(path, folder / "copy.db");
  set_zone(*store, "too late");
  CHECK(zone_in(*store::open({folder / "copy.db"})) == "kept");

  std::ofstream(folder / "notes.txt") << "Something precious that is not a database.";
  CHECK_THROWS_WITH(store::sqlite::back_up(path, folder / "notes.txt"),
                    has("not an earlier backup"));
  CHECK_THROWS_WITH(store::sqlite::back_up(path, path), has("the store itself"));
  CHECK_THROWS_WITH(store::sqlite::back_up(folder / "none.db", folder / "x.db"),
                    has("no such store"));
}
