#include "bot/game/daily/zone.hpp"

#include "tests/reading/outcome.hpp"
#include "tests/support/catch.hpp"

namespace bot24::test {

using namespace std::chrono_literals;
using game::canonical_zone;
using game::local_date;
using game::local_instant;

namespace {

game::Date day(std::string_view text) { return game::parse_iso_date(text).value(); }

}  // namespace

TEST_CASE("a zone is found by its name, its city or its offset") {
  CHECK(canonical_zone("asia/SHANGHAI") == "Asia/Shanghai");
  CHECK(canonical_zone("new york") == "America/New_York");
  CHECK(canonical_zone("singapore") == "Asia/Singapore");
  CHECK(canonical_zone("utc+8") == "UTC+8");
  CHECK(canonical_zone("+08:00") == "UTC+8");
  CHECK(canonical_zone("GMT-3:30") == "UTC-3:30");
  CHECK(canonical_zone("UTC+0545") == "UTC+5:45");
  CHECK(canonical_zone("gmt") == "UTC");
}

TEST_CASE("what is no zone is refused") {
  for (const char* text : {"", "Asia", "Mars/Olympus", "UTC+15", "UTC+8:60", "UTC+", "+:30",
                           "zone.tab", "localtime", "../zoneinfo/UTC", "/usr/share/zoneinfo/UTC"}) {
    INFO(text);
    CHECK_FALSE(canonical_zone(text));
  }
}

TEST_CASE("every zone that a catalogue has a word for exists") {
  for (const auto& entry : catalogues()["en"].words()) {
    if (!entry.first.starts_with("zone.")) continue;
    CHECK(canonical_zone(entry.first.substr(5)) == entry.first.substr(5));
  }
}

TEST_CASE("a date is the zone's own") {
  const game::Instant instant = day("2026-12-24") + 16h;
  CHECK(local_date(instant, "Asia/Shanghai") == day("2026-12-25"));
  CHECK(local_date(instant - 1ms, "UTC+8") == day("2026-12-24"));
  CHECK(local_date(instant, "Gone/Away") == day("2026-12-24"));
}

TEST_CASE("a skipped or repeated time comes once") {
  CHECK(local_instant(day("2026-03-08"), 2h + 30min, "America/New_York") == day("2026-03-08") + 7h);
  CHECK(local_instant(day("2026-11-01"), 1h + 30min, "America/New_York") ==
        day("2026-11-01") + 5h + 30min);
  CHECK(local_instant(day("2026-12-25"), 8h, "UTC-3:30") == day("2026-12-25") + 11h + 30min);
}

TEST_CASE("dates are written and read as ISO") {
  CHECK(game::iso_date(day("2028-02-29")) == "2028-02-29");
  for (const char* text : {"2026-02-29", "2026-13-01", "2026-1-1", "2026-01-0x", ""}) {
    CHECK_FALSE(game::parse_iso_date(text));
  }
}

}  // namespace bot24::test
