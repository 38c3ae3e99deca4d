// What every store must do, through its interface alone.
#include "bot/store/store.hpp"

#include <atomic>
#include <latch>
#include <set>
#include <thread>

#include "tests/store/peek.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_store.hpp"

using namespace bot24;
using namespace std::chrono_literals;
using store::Transaction;
using store::Urgency;

namespace {

const game::Chat group{"test", "g", true};
const game::Chat direct{"test", "d"};
constexpr game::Date monday{std::chrono::year{2027} / 1 / 4};
constexpr game::Instant noon = monday + 12h;

struct Fixture {
  test::ScratchStore place;
  std::unique_ptr<store::Store> store = store::open({place.url()});

  template <class Work>
  auto with(Work work) {
    if constexpr (std::is_void_v<std::invoke_result_t<Work, Transaction&>>) {
      store::transact_and_wait(*store, group, work);
    } else {
      std::invoke_result_t<Work, Transaction&> result{};
      store::transact_and_wait(*store, group, [&](Transaction& tables) { result = work(tables); });
      return result;
    }
  }

  void reopen() {
    store.reset();
    store = store::open({place.url()});
  }

  std::vector<std::string> ready(game::Instant now) {
    std::vector<std::string> texts;
    for (const auto& ready :
         with([&](auto& tables) { return tables.outbox.ready("test", now, 9); })) {
      for (const auto& push :
           with([&](auto& tables) { return tables.outbox.to_send({"test", ready.id}, now, 9); })) {
        texts.push_back(push.replies);
      }
    }
    return texts;
  }
};

using Texts = std::vector<std::string>;

game::ChatState state_with_no_default() {
  const game::Person ann{"安 \"u1\""};
  const game::Puzzle puzzle{{3, 3, 8, 8}, 10, true};
  const game::Work work{2, {game::read_postfix("3 ~ 8 3 / + -1/3").value()}};
  return {{"zh", "UTC+8", 30, game::Level::hard, 10, true, true, game::Listen::off},
          {game::Level::kids, game::ModeName::find_all, "u1", {"en", "7"}, true, 3},
          9,
          game::Round{9, puzzle, true, true, noon, noon + 1min, work, true, {{1, ann}}, true},
          game::EndedRound{8, puzzle, noon, ann, true},
          {{7, puzzle, noon}},
          game::Match{5, 2, 1, {{ann, -1, 2}}},
          {{1, 2, 3, 4}},
          puzzle,
          {{monday, {1, 4, 5, 6}, true, true, ann, work}},
          game::Subscription{90min, monday, {"zh", "8", true}},
          monday};
}

}  // namespace

TEST_CASE_METHOD(Fixture, "every field of a chat and of a player survives a restart") {
  const game::Player player{"Ann",
                            true,
                            {"rude"},
                            {{monday, monday, 2}, {monday, monday, 1}, 9, monday},
                            {{monday, 1, true, true, true}},
                            game::Confirmation{"forget", "g", noon}};
  with([&](Transaction& tables) {
    tables.chats.save(group, state_with_no_default(), {});
    tables.players.save("test", "u1", player);
  });
  reopen();
  CHECK(test::peek(*store, group, "", noon).state == state_with_no_default());
  CHECK(with([](Transaction& tables) { return tables.players.load("test", "u1"); }) == player);
  CHECK(test::peek(*store, {"other", "g"}, "", noon).state == game::ChatState{});
}

TEST_CASE_METHOD(Fixture,
                 "calls from many threads lose no update, and a failed one leaves nothing") {
  std::atomic<int> failures = 0;
  {
    std::vector<std::jthread> threads;
    threads.reserve(20);
    for (int thread = 0; thread < 20; ++thread) {
      threads.emplace_back([&, fails = thread % 2 == 1] {
        try {
          with([&](Transaction& tables) {
            auto state = tables.chats.load(group);
            ++state.settings.highest_card;
            tables.chats.save(group, state, {});
            if (fails) throw std::logic_error("a fault");
          });
        } catch (const std::logic_error&) {
          ++failures;
        }
      });
    }
  }
  CHECK(failures == 10);
  CHECK(test::peek(*store, group, "", noon).state.settings.highest_card == 13 + 10);
}

TEST_CASE_METHOD(Fixture, "a transaction gets a chat's state anew unless its snapshot holds") {
  const auto newer_than = [&](const store::Snapshot& seen) {
    return with([&](Transaction& tables) { return tables.chats.load(group, "", "", seen).state; });
  };
  const auto before = test::peek(*store, group);
  CHECK_FALSE(newer_than(before).has_value());

  with([](Transaction& tables) { tables.chats.save(group, state_with_no_default(), {}); });
  const auto after = test::peek(*store, group);
  CHECK(newer_than(before) == state_with_no_default());
  CHECK_FALSE(newer_than(after).has_value());

  with([](Transaction& tables) { tables.chats.erase(group); });
  CHECK(newer_than(after) == game::ChatState{});
  // As when the snapshot could not be read.
  CHECK(newer_than({}) == game::ChatState{});
}

TEST_CASE_METHOD(Fixture, "any bytes are kept as they are, and told apart") {
  using namespace std::string_literals;
  const Texts ids{"a",     "A", "a ", "a\0"s, "a\0b"s, "a\x01", "a\x01"s + "00", "\xff\xe4\xb8",
                  "'\\%$1"};
  with([&](Transaction& tables) {
    for (const auto& id : ids) tables.messages.record(group, id, {}, id, noon);
  });
  for (const auto& id : ids) CHECK(test::peek(*store, group, id, noon).stored_replies == id);
}

TEST_CASE_METHOD(Fixture, "a store that cannot be written can be read, and works again later") {
  const auto set_zone = [&](const std::string& zone) {
    with([&](Transaction& tables) { tables.chats.save(group, {.settings = {.zone = zone}}, {}); });
  };
  set_zone("before");
  auto other = place.block_writes();
  CHECK_THROWS_AS(set_zone("during"), store::Failure);
  CHECK(test::peek(*store, group, "", noon).state.settings.zone == "before");
  other.reset();
  set_zone("after");
  CHECK(test::peek(*store, group, "", noon).state.settings.zone == "after");
}

TEST_CASE_METHOD(Fixture, "a stored daily puzzle stands, whatever this version would choose") {
  const auto read = [](Transaction& tables) { return tables.puzzles.on(monday).hand; };
  with(read);
  place.connect()->run("UPDATE puzzles SET hand = '[3,3,8,8]'");
  CHECK(with(read) == game::Hand{3, 3, 8, 8});
}

TEST_CASE_METHOD(Fixture, "the backlog counts what waits, and tells the age of the oldest") {
  const auto backlog = with([](Transaction& tables) {
    tables.outbox.add({.chat = group, .held = true, .queued_at = noon - 1h});
    tables.outbox.add({.chat = group, .label = {Urgency::daily}, .queued_at = noon - 1min});
    tables.outbox.add({.chat = direct, .queued_at = noon - 1s});
    return tables.outbox.backlog("test", noon);
  });
  CHECK(backlog.waiting == 2);
  CHECK(backlog.held == 1);
  CHECK(backlog.age == 1min);
}

TEST_CASE_METHOD(Fixture, "past 8,192 waiting calls, the next is refused at once") {
  std::latch began(1);
  std::latch may_end(1);
  const auto hold_up = [&](Transaction&) {
    began.count_down();
    may_end.wait();
  };
  store->transact(group, hold_up, [](const auto&) {});
  began.wait();
  std::atomic<int> ended = 0;
  for (int call = 0; call < 8192 + 3; ++call) {
    store->transact(
        group, [](Transaction&) { throw std::logic_error("nothing to do"); },
        [&](const auto&) { ++ended; });
  }
  CHECK(ended == 3);
  may_end.count_down();
  store->close();
  CHECK(ended == 8192 + 3);
}

TEST_CASE_METHOD(Fixture, "deadlines fall due before daily pushes") {
  with([](Transaction& tables) {
    tables.chats.save(direct, {}, {.daily_push = noon - 1h});
    tables.chats.save(group, {}, {.deadline = noon});
    tables.chats.save({"test", "later"}, {}, {.deadline = noon + 1s});
    tables.chats.save({"other", "g"}, {}, {.deadline = noon});
  });
  CHECK(with([](Transaction& tables) { return tables.chats.due("test", noon, noon + 96h, 9); }) ==
        std::vector{group, direct});
  CHECK(with([](Transaction& tables) { return tables.chats.next_timer("test"); }) == noon - 1h);
}

TEST_CASE_METHOD(Fixture, "scores add up, and a week starts from nothing") {
  const auto next_monday = monday + std::chrono::weeks{1};
  with([&](Transaction& tables) {
    tables.scores.add({group, 0}, monday, {{"ann"}, 10, 1}, true);
    tables.scores.add({group, 0}, monday, {{"bo"}, 12, 1}, true);
    tables.scores.add({group, 0}, next_monday, {{"ann"}, 5, 1}, true);
    // As after a change of zone across Monday.
    tables.scores.add({group, 0}, next_monday - game::one_day, {{"ann"}, -1, 0}, true);
  });
  using Board = std::vector<game::Standing>;
  CHECK(with([](Transaction& tables) { return tables.scores.top({group, 0}, {}, {}, 10); }) ==
        Board{{{"ann"}, 14, 2}, {{"bo"}, 12, 1}});
  CHECK(with([&](Transaction& tables) {
          return tables.scores.top({group, 0}, game::Period::week, next_monday, 10);
        }) == Board{{{"ann"}, 5, 1}});
}

TEST_CASE_METHOD(Fixture, "a group that moves takes its game, scores and pushes along") {
  const game::Chat moved{"test", "new", true};
  const game::Date later = monday + std::chrono::weeks{3};
  with([&](Transaction& tables) {
    tables.chats.save(group, state_with_no_default(), {});
    tables.scores.add({group, 0}, monday, {{"ann"}, 10, 1}, true);
    tables.scores.add({moved, 0}, later, {{"ann"}, 1, 1}, true);
    tables.outbox.add({.chat = group, .expires_at = noon + 1h, .held = true});
    for (int announced = 0; announced < 2; ++announced) {
      tables.chats.move(group, moved.id);
      tables.scores.move({group, 0}, {moved, 0});
      tables.outbox.move(group, moved.id);
    }
  });
  CHECK(test::peek(*store, moved, "", noon).state == state_with_no_default());
  CHECK(test::peek(*store, moved, "", noon).push_waits);
  CHECK(with([&](Transaction& tables) { return tables.scores.top({moved, 0}, {}, {}, 10); })
            .at(0)
            .points == 11);
  CHECK(with([&](Transaction& tables) {
          return tables.scores.top({moved, 0}, game::Period::week, later, 10);
        })
            .at(0)
            .points == 1);
  CHECK(
      with([](Transaction& tables) { return tables.scores.top({group, 0}, {}, {}, 10); }).empty());
}

TEST_CASE_METHOD(Fixture, "the outbox offers the chats that wait, with daily puzzles last") {
  with([](Transaction& tables) {
    const auto add = [&](const game::Chat& chat, Urgency urgency, const std::string& text) {
      tables.outbox.add(
          {.chat = chat, .label = {urgency}, .replies = text, .expires_at = noon + 1h});
    };
    add(direct, Urgency::daily, "daily");
    add(group, Urgency::daily, "last");
    add(group, Urgency::reply, "first");
    add(group, Urgency::game, "second");
  });
  CHECK(ready(noon) == Texts{"first", "second", "last", "daily"});
  const auto chats = with([](Transaction& tables) { return tables.outbox.ready("test", noon, 9); });
  CHECK(chats.at(0).need == store::ReadyChat::Need::game);
  CHECK(chats.at(1).need == store::ReadyChat::Need::daily);

  with([](Transaction& tables) {
    tables.outbox.postpone(tables.outbox.to_send(group, noon, 1).at(0), noon + 1min);
  });
  CHECK(ready(noon) == Texts{"daily"});
  CHECK(ready(noon + 1min) == Texts{"first", "second", "last", "daily"});

  CHECK(ready(noon + 1h).empty());
  CHECK(with([](Transaction& tables) { return tables.outbox.prune(noon + 1h, 100); }) == 4);
}

TEST_CASE_METHOD(Fixture, "a message's replies are kept until they are pruned") {
  with([](Transaction& tables) {
    tables.messages.record(group, "old", {"ann"}, "[1]", noon - 1h);
    tables.messages.record(group, "new", {"ann"}, "[2]", noon);
    tables.messages.prune(noon, 100);
  });
  CHECK_FALSE(test::peek(*store, group, "old", noon).stored_replies);
  CHECK(test::peek(*store, group, "new", noon).stored_replies == "[2]");
  CHECK_FALSE(test::peek(*store, direct, "new", noon).stored_replies);
}

TEST_CASE_METHOD(Fixture, "daily puzzles repeat nothing, in whatever order they are first used") {
  const auto hands = with([](Transaction& tables) {
    std::set<game::Hand> all;
    for (int week = 0; week < 52; ++week) {
      all.insert(tables.puzzles.on(monday + std::chrono::weeks{week * 37 % 52}).hand);
    }
    return all;
  });
  CHECK(hands.size() == 52);
}
