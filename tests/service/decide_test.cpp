#include "bot/service/decide.hpp"

#include "tests/service/world.hpp"
#include "tests/support/catalogues.hpp"

namespace bot24::test {
namespace {

namespace act = service::act;

struct Deciding {
  store::Snapshot snapshot;
  game::Memo memo;
  game::Rules rules;
  const game::Venue* venue = &game::direct_venue;

  service::Decision on(const std::string& text) const {
    return service::decide(
        {.text = text}, snapshot, memo,
        {catalogues(), reader(), rules, *venue, game::Reach::always, RunningBot::start_time});
  }
  template <class Act>
  bool is(const std::string& text) const {
    return std::holds_alternative<Act>(on(text).act);
  }
};

}  // namespace

TEST_CASE_METHOD(Deciding, "only a move waits for the store's writer", "[sqlite]") {
  CHECK(is<act::Search>("3 3 8 8"));
  CHECK(is<act::Answer>("tips"));
  CHECK(is<act::Read>("top"));
  CHECK(is<act::Write>("play"));
  memo = on("3 3 8 8").memo.value();
  for (const auto* follow_up : {"why?", "hint", "answer", "what about 10?"}) {
    CHECK(is<act::Search>(follow_up));
    CHECK(on(follow_up).rests_on_memo);
  }
  CHECK_FALSE(on("1 5 5 5").rests_on_memo);
  venue = &game::group_venue;
  CHECK(is<act::Ignore>("good morning"));
}

TEST_CASE_METHOD(Deciding, "a hand in play is left to the rules, and is not noted as looked up",
                 "[sqlite]") {
  snapshot.state.round = game::Round{1, {{3, 3, 8, 8}}};
  for (const auto* text : {"3 3 8 8", "solve 3 3 8 8 9", "steps"}) {
    CHECK(is<act::Write>(text));
    CHECK(on(text).looked_up.empty());
  }
  CHECK(on("3 3 8 8; 1 5 5 5").looked_up == std::vector<game::Puzzle>{{{1, 5, 5, 5}}});
}

TEST_CASE_METHOD(Deciding, "the banned can only erase their data and stop their own pushes",
                 "[sqlite]") {
  snapshot.sender_is_banned = true;
  for (const auto* text : {"3 3 8 8", "help", "play"}) CHECK(is<act::Ignore>(text));
  CHECK(is<act::Write>("unsubscribe"));
  venue = &game::group_venue;
  CHECK(is<act::Ignore>("/unsubscribe"));
  CHECK(is<act::Write>("/forget me"));
}

}  // namespace bot24::test
