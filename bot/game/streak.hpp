#pragma once

#include "bot/game/basics.hpp"

namespace bot24::game {

/// Puzzle dates solved one after another.
struct Run {
  Date first;
  Date last;
  /// Less than the span where a change of zone skipped a date.
  int solved = 0;

  bool operator==(const Run&) const = default;
};

struct Streak {
  Run latest;
  /// Kept because yesterday's puzzle, solved after today's, joins the two.
  Run before;
  int best = 0;
  /// A change of zone took the dates up to this one away.
  Date excused_until;

  bool operator==(const Streak&) const = default;
};

/// A streak lives while today's or yesterday's puzzle could still extend it.
int length_on(const Streak& streak, Date today);

void add_solved_date(Streak& streak, Date date);

/// Keeps a live streak when a change of zone moves today's date forward.
void excuse_skipped_dates(Streak& streak, Date old_today, Date new_today);

}  // namespace bot24::game
