#include <condition_variable>
#include <future>
#include <latch>

#include "bot/store/postgres/session.hpp"
#include "bot/store/store.hpp"
#include "tests/store/peek.hpp"
#include "tests/store/pooler.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_store.hpp"

using namespace bot24;
using namespace std::chrono_literals;
using test::has;

namespace {

/// A store, and what its listener on the topic `t` has heard.
class Replica {
 public:
  explicit Replica(const std::string& url) : store_(store::open({url})) {
    const auto hear = [this](async::Peers::Id, const std::string& text) {
      const std::scoped_lock lock(mutex_);
      heard_.push_back(text);
      stirred_.notify_all();
    };
    peers().listen("t", {.on_news = hear, .on_change = [this] { stirred_.notify_all(); }});
  }

  store::Store& store() { return *store_; }
  async::Peers& peers() { return store_->peers(); }
  void stop() { store_->close(); }

  bool eventually(const std::function<bool()>& condition) {
    std::unique_lock lock(mutex_);
    const auto give_up = std::chrono::steady_clock::now() + 60s;
    while (!condition() && std::chrono::steady_clock::now() < give_up)
      stirred_.wait_for(lock, 50ms);
    return condition();
  }

  bool comes_to_hold(const std::string& lease) {
    peers().want(lease, true);
    return eventually([&] { return peers().holds(lease); });
  }

  /// All that it has heard once `last` has come. The other repeats that until it does.
  std::vector<std::string> hear_until(Replica& other, const std::string& last) {
    std::vector<std::string> heard;
    eventually([&] {
      const auto end = std::ranges::find(heard_, last);
      heard.assign(heard_.begin(), end);
      if (end == heard_.end()) other.peers().tell("t", last);
      return end != heard_.end();
    });
    return heard;
  }

 private:
  std::mutex mutex_;
  std::condition_variable stirred_;
  std::vector<std::string> heard_;
  std::unique_ptr<store::Store> store_;
};

struct TwoReplicas {
  test::ScratchStore place{test::ScratchStore::Driver::postgres};
  Replica one{place.url()};
  Replica two{place.url()};
};

void raise_highest_card(store::Transaction& tables, const game::Chat& which) {
  auto state = tables.chats.load(which);
  ++state.settings.highest_card;
  tables.chats.save(which, state, {});
}

const game::Chat first_chat{"test", "first"};
const game::Chat second_chat{"test", "second"};

}  // namespace

TEST_CASE("a PostgreSQL URL that would leak part of its password is refused") {
  for (const auto* url :
       {"postgresql://bot:hun@ter2@db/bot24", "postgresql://bot:hun/ter2@db/bot24",
        "postgresql://bot:hun%ter2@db/bot24", "postgresql://db/bot24?hunter2=1", "mysql://hunter2",
        "postgresql:/bot:hunter2@db/bot24", "postgres:bot:hunter2@db",
        "host=db password=hunter2"}) {
    INFO(url);
    CHECK_THAT(store::find_url_fault(url).value(), has("postgresql://") && !has("ter2"));
  }
  for (const auto* url : {"postgresql://bot:hun%40ter2@[::1]:5432/bot24?sslmode=require",
                          "postgres://a:1,b:2/bot24", "postgresql:///bot24?host=/run/postgresql"}) {
    CHECK(store::find_url_fault(url) == std::nullopt);
  }
}

TEST_CASE("a store's name holds no password") {
  CHECK(store::name_of("postgresql://bot:hunter2@db:5433/bot24?sslpassword=hunter3") ==
        "PostgreSQL host=db port=5433 dbname=bot24");
}

TEST_CASE("a PostgreSQL that is not this version's store is refused", "[.postgres]") {
  const test::ScratchStore place(test::ScratchStore::Driver::postgres);
  SECTION("from a newer version") {
    store::open({place.url()});
    place.connect()->run("UPDATE bot24_format SET version = 999");
    CHECK_THROWS_WITH(store::open({place.url()}), has("newer bot24"));
  }
  SECTION("another program's") {
    place.connect()->run("CREATE TABLE scores (goals int)");
    CHECK_THROWS_WITH(store::open({place.url()}), has("\"scores\" already exists"));
    CHECK_THROWS(place.number("SELECT 1 FROM chats"));
  }
  SECTION("a wrong password, which is not repeated") {
    CHECK_THROWS_WITH(store::open({place.url() + "&password=hunter2"}),
                      has("password authentication failed") && !has("hunter2"));
  }
}

TEST_CASE("replicas that start at once make the tables once", "[.postgres]") {
  const test::ScratchStore place(test::ScratchStore::Driver::postgres);
  std::array<std::future<std::unique_ptr<store::Store>>, 4> starts;
  for (auto& start : starts) {
    start = std::async(std::launch::async, [&] { return store::open({place.url()}); });
  }
  for (auto& start : starts) CHECK_NOTHROW(start.get());
  CHECK(place.number("SELECT count(*) FROM bot24_format") == 1);
}

TEST_CASE_METHOD(TwoReplicas, "a lease has one holder, and passes on", "[.postgres]") {
  REQUIRE(one.comes_to_hold("a"));
  two.peers().want("a", true);
  // It asks for both in one go.
  REQUIRE(two.comes_to_hold("b"));
  CHECK_FALSE(two.peers().holds("a"));

  SECTION("when it is given up") { one.peers().want("a", false); }
  SECTION("when its holder stops") { one.stop(); }
  CHECK(two.comes_to_hold("a"));
  CHECK_FALSE(one.peers().holds("a"));
}

TEST_CASE_METHOD(TwoReplicas, "two stores in one database share no lease", "[.postgres]") {
  const test::ScratchStore beside(test::ScratchStore::Driver::postgres);
  Replica stranger(beside.url());
  CHECK(one.comes_to_hold("a"));
  CHECK(stranger.comes_to_hold("a"));
}

TEST_CASE_METHOD(TwoReplicas, "news reaches the others whole and in order", "[.postgres]") {
  two.hear_until(one, "hello");
  std::string long_text;
  while (long_text.size() < 50'000) long_text += "二十四\"'";
  one.peers().tell("t", long_text);
  one.peers().tell("another topic", "aside");
  one.peers().tell("t", "short");
  auto heard = two.hear_until(one, "end");
  std::erase(heard, "hello");
  CHECK(heard == std::vector<std::string>{long_text, "short"});
  CHECK(one.hear_until(two, "its own it does not hear").empty());
}

TEST_CASE("behind a pooler, a replica does not hear its own news", "[.postgres]") {
  const test::ScratchStore place(test::ScratchStore::Driver::postgres);
  const test::Pooler pooler(place.url());
  Replica one(pooler.url());
  Replica two(pooler.url());
  two.hear_until(one, "from one");
  CHECK(one.hear_until(two, "from two").empty());
}

TEST_CASE_METHOD(TwoReplicas, "calls on two replicas lose no update", "[.postgres]") {
  std::latch ended(40);
  for (int call = 0; call < 40; ++call) {
    (call % 2 == 0 ? one : two)
        .store()
        .transact(
            first_chat, [](auto& tables) { raise_highest_card(tables, first_chat); },
            [&](const auto&) { ended.count_down(); });
  }
  ended.wait();
  CHECK(test::peek(one.store(), first_chat).state.settings.highest_card == 13 + 40);
  one.stop();
  two.stop();
}

TEST_CASE_METHOD(TwoReplicas, "calls that deadlock are both done, once", "[.postgres]") {
  std::latch both_hold_their_own(2);
  const auto cross = [&](Replica& replica, const game::Chat& own, const game::Chat& other) {
    bool first_try = true;
    store::transact_and_wait(replica.store(), own, [&](store::Transaction& tables) {
      raise_highest_card(tables, own);
      if (std::exchange(first_try, false)) both_hold_their_own.arrive_and_wait();
      tables.chats.lock(other);
      raise_highest_card(tables, other);
    });
  };
  auto mirrored = std::async(std::launch::async, [&] { cross(two, second_chat, first_chat); });
  cross(one, first_chat, second_chat);
  mirrored.get();
  CHECK(test::peek(one.store(), first_chat).state.settings.highest_card == 13 + 2);
  CHECK(test::peek(one.store(), second_chat).state.settings.highest_card == 13 + 2);
}

TEST_CASE_METHOD(TwoReplicas, "writes that are sent together keep their values and order",
                 "[.postgres]") {
  game::Player player;
  store::transact_and_wait(one.store(), first_chat, [&](store::Transaction& tables) {
    for (const auto* name : {"$1", "Ann"}) {
      player.name = name;
      tables.players.save("test", "ann", player);
      tables.players.note_visit(first_chat, "ann");
      tables.messages.record(first_chat, name, {"ann"}, "[$2]", {});
    }
  });
  store::transact_and_wait(two.store(), first_chat, [&](store::Transaction& tables) {
    const auto loaded = tables.chats.load(first_chat, "$1", "ann", {});
    CHECK(loaded.sender.name == "Ann");
    CHECK(loaded.stored_replies == "[$2]");
    CHECK(tables.players.chats_visited("test", "ann").size() == 1);
  });
}

TEST_CASE_METHOD(TwoReplicas, "a write that fails late undoes its call, and no later one",
                 "[.postgres]") {
  const auto raise_and_record = [](store::Transaction& tables) {
    raise_highest_card(tables, first_chat);
    tables.messages.record(first_chat, "1", {}, "[]", {});
  };
  store::transact_and_wait(one.store(), first_chat, raise_and_record);
  CHECK_THROWS_WITH(store::transact_and_wait(one.store(), first_chat, raise_and_record),
                    has("duplicate key"));
  const auto raise_and_fail = [](store::Transaction& tables) {
    raise_highest_card(tables, first_chat);
    throw std::logic_error("a bug");
  };
  // Once for each connection, so that the next call gets one that has held a write back.
  for (std::size_t call = 0; call < store::Options{}.connections; ++call) {
    CHECK_THROWS_WITH(store::transact_and_wait(one.store(), first_chat, raise_and_fail), "a bug");
  }
  store::transact_and_wait(one.store(), second_chat, [](store::Transaction&) {});
  CHECK(test::peek(one.store(), first_chat).state.settings.highest_card == 13 + 1);
}

TEST_CASE("a call whose connection breaks before its commit is done once", "[.postgres]") {
  const test::ScratchStore place(test::ScratchStore::Driver::postgres);
  const auto store = store::open({place.url()});
  int tries = 0;
  store::transact_and_wait(*store, first_chat, [&](store::Transaction& tables) {
    raise_highest_card(tables, first_chat);
    if (++tries > 1) return;
    // Reading it back sends the write.
    tables.chats.load(first_chat);
    place.connect()->run(R"(
        SELECT pg_terminate_backend(pid, 60000) FROM pg_locks
        WHERE relation = 'chats'::regclass AND mode = 'RowExclusiveLock')");
    tables.chats.load(first_chat);
  });
  CHECK(tries == 2);
  CHECK(test::peek(*store, first_chat).state.settings.highest_card == 13 + 1);
}
