#include "bot/async/rate_limit.hpp"

#include "tests/support/catch.hpp"

namespace bot24::test {

using async::RateLimit;
using namespace std::chrono_literals;

TEST_CASE("a rate limit gives its uses back evenly, to each key apart") {
  RateLimit limit(2, 1min);
  const RateLimit::Instant start{1000h};
  CHECK(limit.spend(1, start).allowed());
  CHECK(limit.spend(1, start).allowed());
  CHECK(limit.spend(1, start + 10s).wait == 20s);
  CHECK(limit.spend(2, start + 10s).allowed());
  CHECK(limit.spend(1, start + 30s).allowed());
  CHECK(limit.spend(1, start + 30s).wait == 30s);
}

TEST_CASE("a key that must rest hears of it once, and waits for all its uses") {
  RateLimit limit(2, 1min, RateLimit::Recovery::with_all_uses_back);
  const RateLimit::Instant start{1000h};
  limit.spend(1, start);
  limit.spend(1, start);
  CHECK(limit.spend(1, start).first_refusal);
  const auto again = limit.spend(1, start + 45s);
  CHECK(again.wait == 15s);
  CHECK_FALSE(again.first_refusal);
  CHECK(limit.spend(1, start + 1min).allowed());
}

TEST_CASE("a clock that is set back costs a key one period at most") {
  RateLimit limit(1, 1min);
  const RateLimit::Instant start{1000h};
  limit.spend(1, start + 500h);
  CHECK(limit.spend(1, start).wait == 1min);
  CHECK(limit.spend(1, start + 1min).allowed());
}

TEST_CASE("a full rate limit leaves newcomers uncounted, until it has forgotten the old") {
  RateLimit limit(1, 1min);
  const RateLimit::Instant start{1000h};
  constexpr std::uint64_t newcomer = 100'000;
  for (std::uint64_t key = 0; key < newcomer; ++key) limit.spend(key, start);
  CHECK_FALSE(limit.spend(0, start).allowed());
  CHECK(limit.spend(newcomer, start).allowed());
  CHECK(limit.spend(newcomer, start).allowed());
  CHECK(limit.spend(newcomer, start + 1min).allowed());
  CHECK_FALSE(limit.spend(newcomer, start + 1min).allowed());
}

}  // namespace bot24::test
