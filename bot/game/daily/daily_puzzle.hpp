#pragma once

#include <cstdint>
#include <vector>

#include "bot/game/basics.hpp"

namespace bot24::game {

/// The date of puzzle number 1.
inline constexpr Date first_daily_date{std::chrono::year{2024} / 1 / 1};

/// No hand returns within this span.
inline constexpr std::chrono::days daily_repeat_gap{366};

inline Date date_of_daily(int number) { return first_daily_date + (number - 1) * one_day; }
inline int number_of_daily(Date date) {
  return static_cast<int>((date - first_daily_date).count()) + 1;
}

struct DailyPuzzle {
  Date date;
  Hand hand;
  /// How many have solved it so far.
  std::int64_t solvers = 0;
  Series series = Series::main;

  int number() const { return number_of_daily(date); }
  bool is_ranked() const { return series == Series::main; }
};

/// The kids' hands take turns, so that these need no storing.
DailyPuzzle kids_daily_puzzle(Date date);

/// Picks a date's hand from its weekday's seventh of all solvable hands, Monday's being the
/// easiest. `taken` holds the hands of the dates within `daily_repeat_gap` either way.
Hand choose_daily_hand(Date date, std::vector<Hand> taken);

}  // namespace bot24::game
