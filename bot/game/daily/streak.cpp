#include "bot/game/daily/streak.hpp"

#include <algorithm>
#include <utility>

#include "bot/game/daily/zone.hpp"

namespace bot24::game {
namespace {

/// A clock may be wrong for so many days of play before a streak believes it.
constexpr std::ptrdiff_t max_pending_dates = 14;

bool is_frozen(const Streak& streak, Date date) {
  return std::ranges::count(streak.frozen, date) > 0;
}

bool continues(const Streak& streak, const Run& run, Date date) {
  return run.solved > 0 && (date <= std::max(run.last, streak.excused_until) + one_day ||
                            is_frozen(streak, date - one_day));
}

void add_freezes(Streak& streak, int count) {
  streak.freezes = std::min(streak.freezes.value_or(0) + count, max_freezes);
}

/// Spends a freeze on each date before `today` that was missed, for as long as they last.
void spend_freezes(Streak& streak, Date today) {
  if (!streak.freezes) add_freezes(streak, streak.latest.solved / days_per_freeze);
  if (streak.latest.solved == 0) return;
  for (Date missed = std::max(streak.latest.last, streak.excused_until) + one_day;
       missed < today && streak.freezes > 0; missed += one_day) {
    if (is_frozen(streak, missed)) continue;
    streak.frozen.push_back(missed);
    add_freezes(streak, -1);
  }
}

void retire(Streak& streak, const Run& run) {
  if (run.solved > 0) streak.older.push_back(run);
}

DayMark mark_of(const Streak& streak, Date date) {
  if (is_frozen(streak, date)) return DayMark::frozen;
  const auto has_it = [&](const Run& run) {
    return run.solved > 0 && run.first <= date && date <= run.last;
  };
  const bool is_solved =
      has_it(streak.latest) || has_it(streak.before) || std::ranges::any_of(streak.older, has_it);
  return is_solved ? DayMark::solved : DayMark::open;
}

/// True if that earns a freeze.
bool count_date(Streak& streak, Date date) {
  Run& run = streak.latest;
  if (run.solved > 0 && date < run.first - one_day) return false;
  spend_freezes(streak, date);
  // Yesterday's puzzle was not missed after all.
  if (std::erase(streak.frozen, date) > 0) add_freezes(streak, 1);

  int weeks_before = run.solved / days_per_freeze;
  if (run.solved > 0 && date == run.first - one_day) {
    run.first = date;
    ++run.solved;
    const Run before = std::exchange(streak.before, {});
    if (continues(streak, before, date)) {
      run.first = before.first;
      run.solved += before.solved;
      weeks_before += before.solved / days_per_freeze;
    } else {
      retire(streak, before);
    }
  } else if (continues(streak, run, date)) {
    run.last = std::max(run.last, date);
    ++run.solved;
  } else {
    retire(streak, std::exchange(streak.before, run));
    run = {date, date, 1};
    weeks_before = 0;
  }
  streak.best = std::max(streak.best, run.solved);

  const Date off_calendar = date - std::chrono::days{calendar_days};
  std::erase_if(streak.frozen, [&](Date frozen) { return frozen < off_calendar; });
  std::erase_if(streak.older, [&](const Run& old) { return old.last < off_calendar; });
  const auto had = streak.freezes;
  add_freezes(streak, (run.solved / days_per_freeze) - weeks_before);
  return streak.freezes > had;
}

void drop_dates_ahead(Streak& streak, Date today) {
  const Date latest = today + max_date_lead;
  if (streak.latest.first > latest) streak.latest = std::exchange(streak.before, {});
  if (streak.excused_until > latest) streak.excused_until = {};
  std::erase_if(streak.frozen, [&](Date frozen) { return frozen > latest; });
}

void count_first_pending(Streak& streak) {
  count_date(streak, streak.pending.front());
  streak.pending.erase(streak.pending.begin());
}

/// With its pending dates counted, except those that lie ahead.
Streak as_of(Streak streak, Date today) {
  drop_dates_ahead(streak, today);
  const auto lies_ahead = [&](Date date) {
    // Another zone may have reached a later date, but that must not end a run which is alive here.
    const bool would_end_run =
        continues(streak, streak.latest, today) && !continues(streak, streak.latest, date);
    return date > today + max_date_lead || (date > today && would_end_run);
  };
  while (!streak.pending.empty() && !lies_ahead(streak.pending.front()))
    count_first_pending(streak);
  return streak;
}

}  // namespace

StreakReport report_on(Streak streak, Date today) {
  streak = as_of(std::move(streak), today);
  spend_freezes(streak, today);
  StreakReport report{continues(streak, streak.latest, today) ? streak.latest.solved : 0,
                      streak.best, streak.freezes.value_or(0)};
  Date date = today - std::chrono::days{calendar_days};
  for (DayMark& mark : report.calendar) mark = mark_of(streak, date += one_day);
  return report;
}

bool has_solved(const Streak& streak, Date date) {
  // The day before a run's last may be one that a change of zone took away, and is still open.
  const bool is_counted =
      date != streak.latest.last - one_day && mark_of(streak, date) == DayMark::solved;
  return is_counted || std::ranges::binary_search(streak.pending, date);
}

bool add_solved_date(Streak& streak, Date date) {
  // It may be yesterday's puzzle, solved after today's.
  Streak counted = as_of(streak, date + one_day);
  const bool earns_freeze = count_date(counted, date);
  auto& pending = streak.pending;
  const auto added = pending.insert(std::ranges::upper_bound(pending, date), date);
  if (added - pending.begin() >= max_pending_dates) {
    drop_dates_ahead(streak, date);
    count_first_pending(streak);
  }
  return earns_freeze;
}

void excuse_skipped_dates(Streak& streak, Date old_today, Date new_today) {
  if (new_today <= old_today || streak.latest.last > old_today + max_date_lead) return;
  Streak excused = as_of(streak, old_today);
  if (excused.latest.solved == 0) return;
  spend_freezes(excused, old_today);
  // Earlier excuses do not count, so that switching zones daily excuses nothing more.
  if (old_today > excused.latest.last + one_day && !is_frozen(excused, old_today - one_day)) return;
  excused.excused_until = std::max(excused.excused_until, new_today - one_day);
  streak = std::move(excused);
}

}  // namespace bot24::game
