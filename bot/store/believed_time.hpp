#pragma once

#include <algorithm>

#include "bot/store/connection.hpp"

namespace bot24::store {

/// The time by which rankings and results are pruned. It follows the clock in limited steps, so a
/// clock that is far ahead for a while takes nothing with it, even across a restart.
struct BelievedTime {
  Connection& db;

  /// Moves it towards `now`, and never back. Returns it, or `now` if that is earlier.
  game::Instant advance(game::Instant now, game::Duration max_step) {
    const game::Instant believed{game::Duration{db.number(R"(
        INSERT INTO believed_time (id, instant) VALUES (1, $1)
        ON CONFLICT (id) DO UPDATE
        SET instant = CASE WHEN $1 > believed_time.instant + $2 THEN believed_time.instant + $2
                           WHEN $1 > believed_time.instant THEN $1 ELSE believed_time.instant END
        RETURNING instant)",
                                                          {now, max_step.count()})}};
    return std::min(believed, now);
  }
};

}  // namespace bot24::store
