#pragma once

#include <algorithm>
#include <atomic>

#include "bot/store/postgres/session.hpp"

namespace bot24::store::postgres {

/// The database's time, kept without a round trip for each reading. Read from any thread.
class Clock {
 public:
  game::Instant now() const { return game::Instant{steady_time() + offset_.load()}; }

  void set_by(Session& db) {
    const auto asked = now();
    const game::Instant told{
        game::Duration{db.number("SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint")}};
    const auto answered = now();
    // A slow answer proves nothing, so the clock moves only as far as it is surely wrong.
    offset_ = offset_.load() + (told - std::clamp(told, asked, answered));
  }

 private:
  static game::Duration steady_time() {
    return std::chrono::floor<game::Duration>(std::chrono::steady_clock::now().time_since_epoch());
  }

  std::atomic<game::Duration> offset_{};
};

}  // namespace bot24::store::postgres
