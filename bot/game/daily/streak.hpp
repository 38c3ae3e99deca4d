#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "bot/game/basics.hpp"

namespace bot24::game {

/// Puzzle dates solved one after another.
struct Run {
  Date first;
  Date last;
  /// Less than the span where a freeze or a change of zone covered a date.
  int solved = 0;
};
BOOST_DESCRIBE_STRUCT(Run, (), (first, last, solved))

struct Streak {
  Run latest;
  /// Kept because yesterday's puzzle, solved after today's, joins the two.
  Run before;
  int best = 0;
  /// A change of zone took the dates up to this one away.
  Date excused_until;
  /// Unset in a record older than freezes, whose player has the freezes that the run has earned.
  std::optional<int> freezes;
  /// The missed dates that a freeze has covered, and the runs before `before`, as far back as the
  /// calendar shows.
  std::vector<Date> frozen;
  std::vector<Run> older;
  /// The latest solved dates, in order. The fields above do not count them yet, so that a date from
  /// a wrong clock can be ignored, and costs neither a run nor a freeze.
  std::vector<Date> pending;
};
BOOST_DESCRIBE_STRUCT(Streak, (),
                      (latest, before, best, excused_until, freezes, frozen, older, pending))

inline constexpr int days_per_freeze = 7;
inline constexpr int max_freezes = 2;
inline constexpr std::size_t calendar_days = 28;

BOOST_DEFINE_ENUM_CLASS(DayMark, open, solved, frozen)

/// How a streak stands on one date.
struct StreakReport {
  /// 0 after a missed day that no freeze covers.
  int length = 0;
  int best = 0;
  int freezes = 0;
  /// The last is today's.
  std::array<DayMark, calendar_days> calendar{};
};

StreakReport report_on(Streak streak, Date today);

bool has_solved(const Streak& streak, Date date);

/// True if that earns a freeze.
bool add_solved_date(Streak& streak, Date date);

/// Keeps a live streak when a change of zone moves today's date forward.
void excuse_skipped_dates(Streak& streak, Date old_today, Date new_today);

}  // namespace bot24::game
