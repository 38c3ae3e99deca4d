#include <fstream>

#include "bot/store/sqlite/backup.hpp"
#include "bot/store/store.hpp"
#include "tests/store/peek.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_store.hpp"

using namespace bot24;
using test::has;

namespace {

const game::Chat chat{"test", "c"};

std::string bytes_of(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

void set_zone(store::Store& store, const std::string& zone) {
  store::transact_and_wait(store, chat, [&](store::Transaction& tables) {
    tables.chats.save(chat, {.settings = {.zone = zone}}, {});
  });
}

std::string zone_in(store::Store& store) { return test::peek(store, chat).state.settings.zone; }

}  // namespace

TEST_CASE("a file that is not this version's store is refused, untouched", "[sqlite]") {
  const test::ScratchStore place;
  const auto& path = place.url();
  std::string cause;
  SECTION("from a newer version") {
    store::open({path});
    place.connect()->run("PRAGMA user_version = 999");
    cause = "newer bot24";
  }
  SECTION("another program's") {
    std::ofstream{path}.close();
    place.connect()->run("CREATE TABLE notes (text)");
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

TEST_CASE("a missing folder is named", "[sqlite]") {
  const test::ScratchFolder folder;
  CHECK_THROWS_WITH(store::open({folder / "none/store.db"}), has("No such file") && has("none/"));
}

TEST_CASE("a backup of an open store restores, and replaces only an earlier backup", "[sqlite]") {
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
