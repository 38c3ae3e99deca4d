#include "bot/store/transfer.hpp"

#include "bot/store/postgres/channel.hpp"
#include "bot/store/postgres/schema.hpp"
#include "bot/store/store.hpp"
#include "tests/store/peek.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_store.hpp"

using namespace bot24;
using namespace std::chrono_literals;
using namespace std::string_literals;
using test::has;

namespace {

const game::Chat odd_chat{"test", "群\0\x01\xff'\"\\"s, true};

struct Move {
  test::ScratchStore from{test::ScratchStore::Driver::sqlite};
  test::ScratchStore to{test::ScratchStore::Driver::postgres};
  static constexpr int players = 4500;

  Move() {
    store::transact_and_wait(*store::open({from.url()}), odd_chat, [](store::Transaction& tables) {
      tables.chats.save(odd_chat, {.settings = {.zone = "UTC+8"}}, {});
      for (int player = 0; player < players; ++player) {
        tables.scores.add({odd_chat, 0}, {}, {{std::to_string(player)}, player, 1}, false);
      }
      tables.outbox.add({.chat = odd_chat, .expires_at = game::Instant{1h}});
      tables.outbox.drop(odd_chat);
    });
  }

  auto run() const { return store::transfer(from.url(), to.url()); }
};

}  // namespace

TEST_CASE_METHOD(Move, "a SQLite store moves to PostgreSQL whole", "[.postgres]") {
  const auto rows = run();
  CHECK(rows.at("scores") == std::int64_t{4} * players);
  // Both drivers have the same tables, but for the one that holds PostgreSQL's format.
  CHECK(to.number("SELECT count(*) FROM pg_tables WHERE schemaname = current_schema()") ==
        std::ssize(rows) + 1);

  const auto moved = store::open({to.url()});
  CHECK(test::peek(*moved, odd_chat).state.settings.zone == "UTC+8");
  store::transact_and_wait(*moved, odd_chat, [](store::Transaction& tables) {
    tables.outbox.add({.chat = odd_chat, .expires_at = game::Instant{1h}});
  });
  CHECK(to.number("SELECT id FROM outbox") == 2);
}

TEST_CASE_METHOD(Move, "the target may have been tried, but not played on", "[.postgres]") {
  store::postgres::Session tried(to.url(), 60s);
  store::postgres::migrate(tried);
  store::Transaction tables{tried};
  tables.probe.write();
  tables.secrets.keep("cookie", "never used");
  SECTION("tried") {
    run();
    CHECK(to.number("SELECT count(*) FROM secrets") == 0);
  }
  SECTION("played on") {
    tables.players.save("test", "ann", {});
    tried.send_held();
    CHECK_THROWS_WITH(run(), has("already has players"));
    CHECK(to.number("SELECT count(*) FROM secrets") == 1);
  }
  SECTION("still running") {
    const store::postgres::Channel replica(tried);
    CHECK_THROWS_WITH(run(), has("a replica is running"));
  }
}

TEST_CASE_METHOD(Move, "a store that is in use is not moved", "[.postgres]") {
  const auto in_use = store::open({from.url()});
  CHECK_THROWS_WITH(run(), has("stop the service"));
}

TEST_CASE_METHOD(Move, "a copy that differs is not kept", "[.postgres]") {
  const auto db = std::make_unique<store::postgres::Session>(to.url(), 60s);
  store::postgres::migrate(*db);
  db->run(R"(CREATE FUNCTION spoil() RETURNS trigger LANGUAGE plpgsql
             AS 'BEGIN NEW.wins := 2; RETURN NEW; END')");
  db->run(R"(CREATE TRIGGER spoil BEFORE INSERT ON scores FOR EACH ROW
             WHEN (NEW.player = '4321') EXECUTE FUNCTION spoil())");
  CHECK_THROWS_WITH(run(), has("the copy of scores differs"));
  CHECK(to.number("SELECT count(*) FROM chats") == 0);
}
