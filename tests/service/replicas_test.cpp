#include <future>

#include "tests/service/world.hpp"

using namespace bot24;
using namespace bot24::test;

namespace {

struct TwoWorlds {
  World one;
  World two{game::Reach::always, {{"database.url", one.bot.store().url()}}};

  /// Both find the same timers due at the same moment.
  void advance_both(game::Duration duration) {
    auto other = std::async(std::launch::async, [&] { two.bot.advance(duration); });
    one.bot.advance(duration);
    other.get();
    one.settle();
  }

  Kinds pushed() {
    Kinds kinds;
    for (World* world : {&one, &two}) {
      for (const auto& letter : world->mailbox.letters()) {
        kinds.push_back(letter.push.replies.at(0).kind);
      }
    }
    return kinds;
  }
};

}  // namespace

TEST_CASE_METHOD(TwoWorlds, "a race over two replicas has one winner", "[.postgres]") {
  const auto answer = one.ann.says("/play").solution();
  std::array<std::future<Heard>, 20> racers;
  for (std::size_t index = 0; index < racers.size(); ++index) {
    const Person racer = (index % 2 == 0 ? one : two).in_group("P" + std::to_string(index));
    racers.at(index) = std::async(std::launch::async, [=] { return racer.says(answer); });
  }
  Kinds kinds;
  for (auto& racer : racers) kinds.push_back(racer.get().kind());
  CHECK(std::ranges::count(kinds, Kind::correct) == 1);
  CHECK(std::ranges::count(kinds, Kind::late) == 19);
}

TEST_CASE_METHOD(TwoWorlds, "a message that reaches both replicas scores once", "[.postgres]") {
  const auto answer = one.ann.says("/play").solution();
  auto twin = std::async(std::launch::async, [&] { return two.bo.says(answer, "same"); });
  CHECK(one.bo.says(answer, "same").text() == twin.get().text());
  CHECK(two.bo.says("/stats").replies[0].wins == 1);
}

TEST_CASE_METHOD(TwoWorlds, "timeouts and daily pushes fire once on two replicas", "[.postgres]") {
  constexpr int chats = 12;
  for (int index = 0; index < chats; ++index) {
    one.in_group("Ann", std::to_string(index)).says("/play");
    two.alone(std::to_string(index)).says("subscribe 11:00");
  }
  advance_both(90s);
  CHECK(pushed() == Kinds(chats, Kind::round_over));
  advance_both(1h);
  CHECK(std::ranges::count(pushed(), Kind::daily) == chats);
  CHECK(pushed().size() == std::size_t{2} * chats);
}

TEST_CASE_METHOD(TwoWorlds, "a hand is remembered, and forgotten, on every replica",
                 "[.postgres]") {
  one.solo.says("1 5 5 5");
  two.bot.advance_until([&] { return two.solo.says("steps").kind() == Kind::steps; });
  CHECK(two.solo.says("why?").hand() == "1 5 5 5");
  two.solo.is_forgotten();
  one.bot.advance_until([&] { return one.solo.says("steps").kind() == Kind::error; }, 0ms);
  CHECK_THAT(one.solo.says("steps").text(), has("Which hand?"));
}

TEST_CASE_METHOD(TwoWorlds, "a hand that was looked up on one replica scores on neither",
                 "[.postgres]") {
  const auto round = two.ann.says("/play");
  const Person bo = one.alone("Bo");
  // News keeps its order, so the lookup has arrived once the later memo has.
  two.bot.advance_until(
      [&] {
        bo.says(round.hand());
        bo.says("1 5 5 5");
        return two.alone("Bo").says("steps").kind() == Kind::steps;
      },
      0ms);
  CHECK_THAT(two.bo.says(round.solution()).text(), has("just asked me"));
}
