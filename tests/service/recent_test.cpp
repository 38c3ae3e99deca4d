#include "bot/service/recent.hpp"

#include "tests/service/world.hpp"

namespace bot24::test {
namespace {

struct Remembering {
  async::Peers alone;
  service::Recent recent{alone};
  game::Instant now = RunningBot::start_time;
  game::Memo memo{.exercise = game::Exercise{{{3, 3, 8, 8}}}, .work = {2}};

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
  recent.keep({"test", "0"}, "0", memo, {}, now);
  keep("newcomer", {{3, 3, 8, 8}});
  CHECK(remembers("0"));
  CHECK_FALSE(remembers("1"));
  CHECK(remembers("2"));
  CHECK(remembers("newcomer"));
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
