#pragma once

#include <cstdint>

namespace bot24::game {

/// What a queued message tells its chat, where the rules must hear whether it arrived.
struct News {
  /// The numbers are stored.
  enum class Kind { none = 0, timeout = 2, daily = 3, deal = 4 };

  Kind kind = Kind::none;
  /// The round's id, or the daily puzzle's number.
  std::int64_t subject = 0;
};

}  // namespace bot24::game
