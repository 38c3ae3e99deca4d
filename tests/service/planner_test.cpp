#include "bot/service/delivery/planner.hpp"

#include <map>

#include "tests/support/catch.hpp"

namespace bot24::test {
namespace {

using namespace std::chrono_literals;
using game::Duration;
using game::Instant;
using service::Delivery;
using Need = store::ReadyChat::Need;
using Result = Delivery::Result;
using Chats = std::vector<std::string>;

constexpr service::Pace qq{.overall = 1s};
constexpr service::Pace telegram{.direct = 1s, .group = 3s, .overall = 34ms, .at_once = 32};

/// A planner with an outbox in memory, whose sends end at once.
struct Platform {
  explicit Platform(service::Pace pace) : planner(pace) {}

  void queue(const std::string& chat, Need need = Need::game) {
    waiting.emplace(chat, store::ReadyChat{chat, true, need, now});
  }

  void queue_many(const std::string& prefix, int count, Need need = Need::game) {
    for (int at = 0; at < count; ++at) queue(prefix + std::to_string(at), need);
  }

  /// Gives the chats that were sent to, in order.
  Chats run(Duration time) {
    Chats tried;
    for (const Instant end = now + time; now < end; now += 10ms) {
      if (now < planner.next_slot()) continue;
      std::vector<store::ReadyChat> ready;
      for (const auto& [id, chat] : waiting) {
        if (due[id] <= now) ready.push_back(chat);
      }
      planner.offer(std::move(ready), now);
      while (const auto chat = planner.begin_next(now)) {
        tried.push_back(chat->id);
        finish(chat->id);
      }
    }
    return tried;
  }

  void finish(const std::string& chat) {
    if (chat.starts_with("hanging")) return;
    const bool fails = failing && chat.starts_with(*failing);
    planner.end(chat, {fails ? Result::retry : Result::sent}, now);
    if (fails) {
      due[chat] = now + 1s;
      ++waiting.at(chat).attempts;
    } else {
      waiting.erase(chat);
    }
  }

  /// Queues for the chat, and gives the time until it is sent to.
  Duration wait_of(const std::string& chat, Need need = Need::game) {
    const Instant queued = now;
    queue(chat, need);
    while (waiting.contains(chat) && now < queued + 1h) run(10ms);
    return now - 10ms - queued;
  }

  service::Planner planner;
  Instant now = game::Date{std::chrono::year{2027} / 1 / 4};
  std::map<std::string, store::ReadyChat> waiting;
  std::map<std::string, Instant> due;
  /// Chats whose ids start with it fail.
  std::optional<std::string> failing;
};

}  // namespace

TEST_CASE("games go before other replies, and those before daily puzzles") {
  Platform platform(qq);
  platform.queue("a daily", Need::daily);
  platform.queue("b reply", Need::reply);
  platform.queue("c game");
  CHECK(platform.run(3s) == Chats{"c game", "b reply", "a daily"});
}

TEST_CASE("busy chats take turns") {
  Platform platform(qq);
  std::map<std::string, int> turns;
  for (int second = 0; second < 60; ++second) {
    platform.queue_many("group", 20);
    for (const auto& chat : platform.run(1s)) ++turns[chat];
  }
  CHECK(turns.size() == 20);
  for (const auto& [chat, count] : turns) CHECK(count == 3);
}

TEST_CASE("a chat that floods takes no two slots in a row from another") {
  Platform platform(qq);
  const Need flood = GENERATE(Need::game, Need::reply);
  const Need other = GENERATE(Need::game, Need::reply);
  platform.queue("flood", flood);
  platform.run(500ms);
  platform.queue("other", other);
  Chats tried;
  for (int second = 0; second < 2; ++second) {
    platform.queue("flood", flood);
    std::ranges::copy(platform.run(1s), std::back_inserter(tried));
  }
  CHECK(std::ranges::count(tried, "other") == 1);
}

TEST_CASE("a reply, a retry and a daily puzzle all get their turn among games that never end") {
  Platform platform(qq);
  platform.queue("reply", Need::reply);
  platform.queue("daily", Need::daily);
  platform.queue("retry");
  platform.waiting.at("retry").attempts = 3;
  for (int second = 0; second < 70; ++second) {
    platform.queue_many("group", 4);
    platform.run(1s);
    if (second == 5) CHECK_FALSE(platform.waiting.contains("reply"));
  }
  CHECK_FALSE(platform.waiting.contains("daily"));
  CHECK_FALSE(platform.waiting.contains("retry"));
}

TEST_CASE("a daily push delays a game by one slot at most") {
  Platform platform(qq);
  platform.queue_many("reader", 100, Need::daily);
  for (int count = 0; count < 20; ++count) {
    platform.run(2300ms);
    CHECK(platform.wait_of("group") <= 1s);
  }
}

TEST_CASE("failing chats delay a healthy one by under two seconds") {
  Platform platform(GENERATE(qq, telegram));
  if (GENERATE(false, true)) platform.wait_of("healthy");
  if (GENERATE(false, true)) {
    platform.queue_many("bad", 200);
    platform.run(201s);
  }
  platform.failing = "bad";
  platform.queue_many("bad", 200);
  for (int count = 0; count < 4; ++count) {
    platform.run(3100ms);
    CHECK(platform.wait_of("healthy") < 2s);
  }
}

TEST_CASE("a chat that is known to be healthy goes ahead of strangers once those fail") {
  Platform platform(qq);
  platform.wait_of("healthy");
  platform.failing = "bad";
  platform.queue_many("bad", 200);
  CHECK(platform.wait_of("healthy") <= 2s);
}

TEST_CASE("an outage backs off, and one success ends that") {
  Platform platform(telegram);
  platform.queue_many("group", 100);
  platform.run(10s);
  platform.failing = "";
  platform.queue_many("group", 100);
  CHECK(platform.run(10s).size() == 100);
  platform.run(95s);
  CHECK(platform.run(20s).size() <= 2);
  platform.failing.reset();
  CHECK(platform.run(15s).size() == 100);
}

TEST_CASE("in an outage of very many chats, first tries slow down too") {
  Platform platform(telegram);
  platform.failing = "";
  platform.queue_many("group", 400);
  CHECK(platform.run(20s).size() <= 256 + 12 + 2);
}

TEST_CASE("chats that failed for a moment are soon back in turn, however full the pace is") {
  Platform platform(qq);
  const int count = GENERATE(1, 20);
  platform.failing = "";
  platform.queue_many("group", count);
  platform.run(std::chrono::seconds{count});
  platform.failing.reset();
  for (int second = 0; second < 7 + count; ++second) {
    platform.queue("flood");
    platform.run(1s);
  }
  platform.waiting.erase("flood");
  CHECK(platform.waiting.size() <= static_cast<std::size_t>(count / 4));
}

TEST_CASE("what was queued before the clock was set back goes first") {
  Platform platform(qq);
  platform.queue("old");
  platform.now -= 1h;
  platform.queue("new");
  CHECK(platform.run(1s) == Chats{"old"});
}

TEST_CASE("the delay that a platform asks for holds back only that chat") {
  Platform platform(telegram);
  platform.planner.offer({{"limited", true, Need::game, platform.now}}, platform.now);
  REQUIRE(platform.planner.begin_next(platform.now));
  platform.planner.end("limited", {Result::retry, "429", 10s}, platform.now);
  CHECK(platform.wait_of("other") <= 40ms);
  CHECK(platform.wait_of("limited") >= 9900ms);
}

TEST_CASE("sends that hang keep no reply waiting for more than a second") {
  Platform platform({.at_once = 2});
  const Instant began = platform.now;
  platform.planner.offer({{"a", true, Need::game, began}, {"b", true, Need::game, began}}, began);
  REQUIRE(platform.planner.begin_next(began));
  REQUIRE(platform.planner.begin_next(began));
  CHECK(platform.wait_of("healthy") == 1s);
}

TEST_CASE("many chats whose sends hang delay a healthy one by under two seconds") {
  Platform platform(telegram);
  platform.queue_many("hanging", 200);
  platform.run(100ms);
  CHECK(platform.wait_of("healthy") < 2s);
}

TEST_CASE("a chat with a burst is sent no more than 1,000 messages in an hour") {
  Platform platform({.group = 2s, .burst = 100});
  std::size_t sent = 0;
  for (int second = 0; second < 3600; ++second) {
    platform.queue("group");
    sent += platform.run(1s).size();
    if (second == 299) CHECK(sent == 150);
  }
  CHECK(sent >= 990);
  CHECK(sent <= 1000);
}

TEST_CASE("a reply in a webhook's response spends a slot, and takes none that is waited for") {
  Platform platform(telegram);
  const game::Chat group{"test", "group", true};
  CHECK(platform.planner.claim(group, platform.now));
  CHECK_FALSE(platform.planner.claim({"test", "other"}, platform.now));
  CHECK_FALSE(platform.planner.claim(group, platform.now + 2s));
  CHECK(platform.wait_of("group") == 3s);

  platform.now += 1min;
  platform.planner.offer({{"other", true, Need::game, platform.now}}, platform.now);
  CHECK_FALSE(platform.planner.claim(group, platform.now));
}

}  // namespace bot24::test
