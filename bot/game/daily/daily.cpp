#include "bot/game/daily/daily.hpp"

#include <algorithm>

#include "bot/game/daily/posts.hpp"
#include "bot/game/rounds/scoring.hpp"

namespace bot24::game {
namespace {

using outcome::DailyClosed;
using outcome::DailySolved;
using outcome::Guard;

/// A player who was not shown the puzzle in this chat has read it in one of their groups, or else
/// in the owner's post, at some time since the day began.
Duration time_since_first_seen(const GameContext& context, const Actor& actor,
                               const DailySheet& sheet) {
  auto seen = entry_on(actor.record.daily, sheet.date).seen_at;
  if (sheet.shown_at && (!seen || sheet.shown_at < seen)) seen = sheet.shown_at;
  if (!seen) seen = context.records.first_shown_to(actor.person.id, sheet.date);
  if (!seen) seen = local_instant(sheet.date, {}, zone_of(context.state, context.rules));
  return std::max(context.answered_at() - *seen, Duration{0});
}

/// Either of a date's puzzles keeps the streak. True if this one earns a freeze.
bool keep_streak(Player& record, const DailyPuzzle& puzzle) {
  return !has_solved(record.streak, puzzle.date) && add_solved_date(record.streak, puzzle.date);
}

/// The streak remembers a solved date for longer than the efforts do, though not by which puzzle.
bool has_solved(const Player& record, const DailyPuzzle& puzzle) {
  const bool is_remembered = std::ranges::any_of(record.daily, [&](const DailyEffort& effort) {
    return effort.date == puzzle.date && effort.solved;
  });
  return is_remembered ? entry_on(record.daily, puzzle).solved
                       : has_solved(record.streak, puzzle.date);
}

void credit_daily(GameContext& context, Actor& actor, const DailyPuzzle& puzzle,
                  const DailySheet& sheet, const Right& right) {
  DailyEffort& effort = entry_for(actor.record.daily, puzzle);
  effort.solved = true;
  effort.hints = std::max(effort.hints, sheet.work.hints);
  DailySolved solved{.how = DailySolved::How::looked_up,
                     .player = actor.person,
                     .puzzle = puzzle,
                     .earned_freeze = keep_streak(actor.record, puzzle),
                     .hints = effort.hints,
                     .signature = context.rules.daily_signature};
  solved.streak = report_on(actor.record.streak, context.today);
  effort.looked_up = context.records.has_looked_up(actor.person.id, {puzzle.hand});
  if (effort.looked_up) return context.tell(std::move(solved));

  const Learning learning =
      note_solved(actor.record.practice, right.expression, effort.hints, context.today);
  if (context.venue.has_rivals) {
    edit_sheet(context, puzzle).solver = actor.person;
  } else if (!puzzle.is_ranked() || is_childs(context.state, context.venue)) {
    solved.learning = learning;
  }
  solved.how = DailySolved::How::yesterday;
  // Yesterday's solution has been published, so it earns no points.
  if (puzzle.date == context.today) {
    solved.how = DailySolved::How::today;
    // It may be answered at any time of the day, so speed earns nothing.
    solved.points = points_for(Puzzle{puzzle.hand}, Duration{0}, effort.hints);
    context.effects.awards.push_back({actor.person, solved.points, 1});
  }
  if (puzzle.date == context.today && puzzle.is_ranked()) {
    solved.puzzle.solvers = context.records.count_daily_solver(puzzle.date);
    effort.taken = time_since_first_seen(context, actor, sheet);
    context.effects.daily_solver = {puzzle.date,
                                    {actor.person, effort.hints, *effort.taken, solved.points}};
  }
  context.tell(std::move(solved));
}

}  // namespace

void score_daily(GameContext& context, const DailyPuzzle& puzzle, const Right& right) {
  Actor& actor = *context.actor;
  if (is_old(context, puzzle)) {
    std::erase_if(context.state.old_dailies, DailyKey(puzzle));
    return context.tell(DailySolved{DailySolved::How::old, actor.person, puzzle,
                                    report_on(actor.record.streak, context.today)});
  }

  const DailySheet sheet = entry_on(context.state.daily, puzzle);
  const auto close = [&](DailyClosed::Why why) {
    context.tell(DailyClosed{why, actor.person, puzzle, sheet.solver});
  };
  if (has_solved(actor.record, puzzle)) return close(DailyClosed::Why::solved_already);
  if (entry_on(actor.record.daily, puzzle).forfeited || sheet.solution_shown)
    return close(DailyClosed::Why::forfeited);
  if (sheet.solver) return close(DailyClosed::Why::taken);
  credit_daily(context, actor, puzzle, sheet, right);
}

void charge_daily_hint(GameContext& context, const DailyPuzzle& puzzle, const Work& work) {
  const auto raise = [&](auto& had) {
    had.hints = std::max(had.hints, work.hints);
    had.hinted = work.hinted;
  };
  if (!context.keeps_own_hints(puzzle.date)) raise(edit_sheet(context, puzzle).work);
  if (!is_old(context, puzzle)) raise(entry_for(context.actor->record.daily, puzzle));
}

std::optional<Guard> guard_daily(GameContext& context, const DailyPuzzle& puzzle) {
  const bool is_todays = puzzle.date >= context.today;
  if (context.venue.has_rivals)
    return is_todays ? std::optional(Guard::daily_in_group) : std::nullopt;
  // A page has asked whether they are sure.
  if (context.actor->shown.daily) return std::nullopt;
  DailyEffort& effort = entry_for(context.actor->record.daily, puzzle);
  if (!effort.is_open() || std::exchange(effort.warned, true)) return std::nullopt;
  return is_todays ? Guard::daily_warning : Guard::yesterday_warning;
}

void forfeit_daily(GameContext& context, const DailyPuzzle& puzzle) {
  if (is_old(context, puzzle)) return;
  const bool is_todays = puzzle.date >= context.today;
  if (!is_todays) edit_sheet(context, puzzle).solution_shown = true;
  Player& record = context.actor->record;
  DailyEffort& effort = entry_for(record.daily, puzzle);
  if (effort.solved || std::exchange(effort.forfeited, true)) return;
  if (!context.venue.has_rivals) note_given_up(record.practice, puzzle.hand, context.today);
  if (is_todays) context.tell(Notice{"notice.daily_forfeited", {"play"}, Notice::Tone::round_over});
}

bool counts_for_a_place(const DailyPuzzle& puzzle, const Player& record, Date today) {
  return puzzle.is_ranked() && puzzle.date >= today && entry_on(record.daily, puzzle).is_open();
}

}  // namespace bot24::game
