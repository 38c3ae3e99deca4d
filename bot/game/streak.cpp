#include "bot/game/streak.hpp"

#include <algorithm>
#include <utility>

namespace bot24::game {
namespace {

bool continues(const Streak& streak, const Run& run, Date date) {
  return run.solved > 0 && date <= std::max(run.last, streak.excused_until) + one_day;
}

}  // namespace

int length_on(const Streak& streak, Date today) {
  return continues(streak, streak.latest, today) ? streak.latest.solved : 0;
}

void add_solved_date(Streak& streak, Date date) {
  Run& run = streak.latest;
  // No zone is that far ahead: the run was made under a wrong clock.
  if (run.last > date + 3 * one_day) run = std::exchange(streak.before, {});
  if (run.solved > 0 && date == run.first - one_day) {
    run.first = date;
    ++run.solved;
    if (continues(streak, streak.before, date)) {
      run.first = streak.before.first;
      run.solved += streak.before.solved;
    }
    streak.before = {};
  } else if (run.solved > 0 && date < run.first) {
    return;
  } else if (continues(streak, run, date)) {
    run.last = std::max(run.last, date);
    ++run.solved;
  } else {
    streak.before = run;
    run = {date, date, 1};
  }
  streak.best = std::max(streak.best, run.solved);
}

void excuse_skipped_dates(Streak& streak, Date old_today, Date new_today) {
  // Judged by the last solved date alone, so that switching zones daily excuses nothing more.
  const bool alive = streak.latest.solved > 0 && old_today <= streak.latest.last + one_day;
  if (alive && new_today > old_today) streak.excused_until = new_today - one_day;
}

}  // namespace bot24::game
