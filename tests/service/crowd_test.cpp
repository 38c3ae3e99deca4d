// A seeded simulation: the real service and store, under a clock that moves in steps, with more
// messages than the pace can carry and a platform that fails now and then.
#include <fmt/format.h>

#include <map>
#include <random>

#include "tests/service/world.hpp"
#include "tests/support/log_lines.hpp"

namespace bot24::test {
namespace {

using game::Instant;
using service::Delivery;
using Result = Delivery::Result;

constexpr service::Pace paces{
    .direct = 1s, .group = 3s, .overall = 1s, .merged_bytes = chat::usual_reply_bytes};
constexpr int chat_count = 10;
/// The others always work.
constexpr int flaky_chats = 3;

/// A message that the bot took, and the reply that it owes.
struct Owed {
  Kind kind;
  game::Hand hand;
  Instant since;
};

class Simulation {
 public:
  explicit Simulation(unsigned seed) : people_(seed), platform_(seed + 1) {
    world_.mailbox.judge = [this](const service::Push& push) { return judge(push); };
  }

  void run_crowd(int seconds) {
    for (int second = 0; second < seconds; ++second) {
      for (int count = 0; count < 2; ++count) speak(static_cast<int>(people_() % chat_count));
      if (people_() % 100 == 0) world_.bot.restart(paces.group);
      step();
    }
  }

  void run_until_sent() {
    for (int second = 0; second < 300 && world_.count("outbox") > 0; ++second) step();
  }

  std::vector<Mailbox::Letter> letters() { return world_.mailbox.letters(); }

  /// By chat, in order.
  std::map<std::string, std::vector<Owed>> owed;

 private:
  void step() {
    // A send that is under way must not be stamped with the next second.
    world_.bot.send_due();
    world_.bot.advance(1s);
    world_.bot.send_due();
  }

  /// No two messages have the same hand, so that each reply can be told from all others.
  void speak(int chat) {
    const auto id = std::to_string(chat);
    Person person = world_.in_group(fmt::format("P{}", people_() % 5), id);
    person.envelope.route = chat::Route::outbox;
    person.envelope.chat.group = chat % 4 != 0;
    const int a = 14 + (spoken_ % 80);
    const int b = 1 + (spoken_ / 80);
    ++spoken_;
    game::Hand hand{b, b, a, a + 24};
    std::ranges::sort(hand);
    const bool plays = people_() % 2 == 0;
    person.says(fmt::format("/{} {}", plays ? "play" : "solve", fmt::join(hand, " ")));
    if (plays) person.says(fmt::format("/{}-{}+{}-{}", a + 24, a, b, b));
    owed[id].push_back({plays ? Kind::correct : Kind::solutions, hand, world_.bot.now()});
  }

  Delivery judge(const service::Push& push) {
    if (std::stoi(push.chat.id) >= flaky_chats) return {};
    switch (platform_() % 6) {
      case 0: return {Result::retry, "status 500"};
      case 1: return {Result::retry, "status 429", 5s};
      case 2: return {Result::unknown, "it arrived, but the answer did not"};
      default: return {};
    }
  }

  std::mt19937 people_;
  std::mt19937 platform_;
  int spoken_ = 0;
  World world_{game::Reach::always, {}, paces};
};

struct Arrival {
  /// Its place among all the replies that arrived.
  std::size_t place;
  Instant at;
};

std::vector<Arrival> arrivals_of(const Owed& owed, const std::string& chat,
                                 const std::vector<Mailbox::Letter>& letters) {
  std::vector<Arrival> arrivals;
  std::size_t place = 0;
  for (const auto& [push, at, result] : letters) {
    if (push.chat.id != chat || result == Result::retry) continue;
    for (const auto& reply : push.replies) {
      ++place;
      if (reply.kind == owed.kind && reply.puzzle.value().numbers == owed.hand) {
        arrivals.push_back({place, at});
      }
    }
  }
  return arrivals;
}

}  // namespace

TEST_CASE("in a crowd nothing is lost, each chat keeps its order, and none starves") {
  const unsigned seed = GENERATE(24U, 48U);
  CAPTURE(seed);
  const LogLines log;
  Simulation simulation(seed);
  simulation.run_crowd(240);
  simulation.run_until_sent();
  const auto letters = simulation.letters();

  for (const auto& [chat, all_owed] : simulation.owed) {
    const bool is_flaky = std::stoi(chat) < flaky_chats;
    std::map<Kind, std::size_t> last_places;
    for (const Owed& owed : all_owed) {
      CAPTURE(chat, owed.kind, owed.hand);
      const auto arrivals = arrivals_of(owed, chat, letters);
      REQUIRE_FALSE(arrivals.empty());
      CHECK(arrivals.size() <= (is_flaky ? 2 : 1));
      // Only in a backlog that overflows a message do a game's verdicts overtake other replies.
      auto& last_place = last_places[is_flaky ? owed.kind : Kind::correct];
      CHECK(arrivals.front().place > std::exchange(last_place, arrivals.front().place));
      // Three turns of all the chats, since one that fails puts the others' order aside for a
      // while.
      if (!is_flaky) CHECK(arrivals.front().at - owed.since <= 3 * chat_count * paces.overall);
    }
  }

  std::map<std::string, Instant> last_in_chat;
  Instant last;
  for (const auto& [push, at, result] : letters) {
    CAPTURE(push.chat.id);
    CHECK(at - std::exchange(last, at) >= paces.overall);
    const Instant before = std::exchange(last_in_chat[push.chat.id], at);
    CHECK(at - before >= paces.interval(push.chat.group));
    // Even a chat that keeps failing is tried again while the crowd goes on.
    if (before != Instant{}) CHECK(at - before <= (flaky_chats + 1) * 40s);
  }
  CHECK(log.count("test: the pace is holding games up") > 0);
}

}  // namespace bot24::test
