#include "bot/service/recent.hpp"

#include "tests/service/world.hpp"

namespace bot24::test {
namespace {

struct Remembering {
  async::Peers alone;
  service::Recent recent{alone};
  game::Instant now = RunningBot::start_time;
  game::Memo memo{.exercise = game::Exercise::of({{3, 3, 8, 8}}), .work = {2}};

  void keep(const std::string& user, const game::Puzzle& looked_up) {
    recent.keep({"test", user}, user, memo, {looked_up}, now);
  }
  bool remembers(const std::string& user) {
    return recent.recall({"test", user}, user, now) == memo;
  }
};

}  // namespace

TEST_CASE_METHOD(Remembering, "past its capacity, the table forgets those who were quiet longest",
                 "[sqlite]") {
  for (std::size_t person = 0; person < service::Recent::capacity; ++person)
    keep(std::to_string(person), {{3, 3, 8, 8}});
  CHECK(remembers("0"));
  keep("0", {{3, 3, 8, 8}});
  keep("newcomer", {{3, 3, 8, 8}});
  CHECK(remembers("0"));
  CHECK_FALSE(remembers("1"));
  CHECK(remembers("2"));
  CHECK(remembers("newcomer"));
}

TEST_CASE_METHOD(Remembering, "asking about one hand again and again crowds nobody out",
                 "[sqlite]") {
  for (std::size_t person = 0; person < service::Recent::capacity; ++person)
    keep(std::to_string(person), {{3, 3, 8, 8}});
  now += std::chrono::minutes{20};
  for (int again = 0; again < 10; ++again) keep("5", {{3, 3, 8, 8}});
  CHECK(remembers("0"));
  now += std::chrono::minutes{40};
  CHECK(recent.has_looked_up("test", "5", {{3, 3, 8, 8}}, now));
  CHECK_FALSE(recent.has_looked_up("test", "6", {{3, 3, 8, 8}}, now));
}

TEST_CASE_METHOD(Remembering, "the lookup of a memo's own hand outlasts the memo", "[sqlite]") {
  keep("ann", {{3, 3, 8, 8}});
  now += std::chrono::minutes{20};
  SECTION("replaced") { recent.keep({"test", "ann"}, "ann", {}, {}, now); }
  SECTION("kept without a question") { recent.keep({"test", "ann"}, "ann", memo, {}, now); }
  SECTION("erased") { recent.forget("test", "ann"); }
  CHECK(recent.has_looked_up("test", "ann", {{3, 3, 8, 8}}, now));
  CHECK_FALSE(recent.has_looked_up("test", "ann", {{3, 3, 8, 8}}, now + std::chrono::minutes{25}));
}

TEST_CASE_METHOD(Remembering,
                 "a lookup outlasts later hands, and counts in any chat of its platform",
                 "[sqlite]") {
  keep("ann", {{-3, 3, 8, 8, 9}});
  for (int other = 1; other < 5000; ++other) keep("ann", {{1, 1, 1, other}});
  CHECK(recent.has_looked_up("test", "ann", {{3, 3, 8, 8}}, now));
  CHECK_FALSE(recent.has_looked_up("test", "bo", {{3, 3, 8, 8}}, now));
  CHECK_FALSE(recent.has_looked_up("other", "ann", {{3, 3, 8, 8}}, now));
  CHECK_FALSE(recent.has_looked_up("test", "ann", {{1, 1, 1, 2}, 10}, now));
  recent.forget("test", "ann");
  CHECK_FALSE(remembers("ann"));
  CHECK(recent.has_looked_up("test", "ann", {{3, 3, 8, 8}}, now));
}

}  // namespace bot24::test
