#include "bot/game/daily/daily.hpp"

#include <algorithm>

#include "bot/game/daily/league.hpp"
#include "bot/game/daily/posts.hpp"
#include "bot/game/rounds/scoring.hpp"

namespace bot24::game {
namespace {

using outcome::DailyClosed;
using outcome::DailySolved;
using outcome::Guard;
using How = DailySolved::How;

/// A player who was not shown the puzzle in this chat has read it in one of their groups, or else
/// in the owner's post, at some time since the day began.
Duration time_since_first_seen(const GameContext& context, const DailySheet& own_sheet,
                               const std::vector<DailySheet>& sheets) {
  auto seen = entry_on(context.actor->record.daily, own_sheet.date).seen_at;
  const auto take_if_earlier = [&](const DailySheet& sheet) {
    if (sheet.shown_at && (!seen || sheet.shown_at < seen)) seen = sheet.shown_at;
  };
  take_if_earlier(own_sheet);
  if (!seen) std::ranges::for_each(sheets, take_if_earlier);
  if (!seen) seen = local_instant(own_sheet.date, {}, zone_of(context.state, context.rules));
  return std::max(context.answered_at() - *seen, Duration{0});
}

/// It may be answered at any time of the day, so speed earns nothing.
int daily_points(const DailyPuzzle& puzzle, int hints) {
  return points_for(Puzzle{puzzle.hand}, Duration{0}, hints);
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

std::optional<DailyResult> result_of(const GameContext& context, const DailyPuzzle& puzzle) {
  const auto solve = entry_on(context.actor->record.daily, puzzle).solve;
  if (!solve) return std::nullopt;
  return DailyResult{context.actor->person, *solve, daily_points(puzzle, solve->hints)};
}

/// All the sheets of the puzzle's date that the actor could have read.
std::vector<DailySheet> sheets_in_reach(const GameContext& context, const DailyPuzzle& puzzle) {
  auto sheets = context.records.sheets_seen_by(context.actor->person.id, puzzle.date);
  sheets.push_back(entry_on(context.state.daily, puzzle));
  return sheets;
}

/// True, and the actor is told why, if the puzzle can earn them nothing more.
bool is_closed(GameContext& context, const DailyPuzzle& puzzle, bool was_shown_here) {
  const Actor& actor = *context.actor;
  DailyClosed closed{DailyClosed::Why::forfeited, actor.person, puzzle};
  if (has_solved(actor.record, puzzle)) {
    closed.why = DailyClosed::Why::solved_already;
    const auto result = result_of(context, puzzle);
    closed.is_credited = result && enter_in_league(context, *result);
  } else if (!entry_on(actor.record.daily, puzzle).forfeited && !was_shown_here) {
    return false;
  }
  context.tell(std::move(closed));
  return true;
}

/// Notes the puzzle as solved, which is all that it earns if it was looked up or is yesterday's.
DailySolved mark_solved(GameContext& context, const DailyPuzzle& puzzle, int hints) {
  Actor& actor = *context.actor;
  DailyEffort& effort = entry_for(actor.record.daily, puzzle);
  effort.solved = true;
  effort.hints = std::max(effort.hints, hints);
  effort.looked_up = context.records.has_looked_up(actor.person.id, {puzzle.hand});
  DailySolved solved{.how = effort.looked_up ? How::looked_up : How::yesterday,
                     .player = actor.person,
                     .puzzle = puzzle,
                     .earned_freeze = keep_streak(actor.record, puzzle),
                     .hints = effort.hints,
                     .signature = context.rules.daily_signature};
  solved.streak = report_on(actor.record.streak, context.today);
  if (context.venue.has_rivals && !effort.looked_up)
    note_group_solver(context, puzzle, actor.person);
  return solved;
}

void award_points(GameContext& context, DailySolved& solved, How how) {
  solved.how = how;
  solved.points = daily_points(solved.puzzle, solved.hints);
  context.effects.awards.push_back({solved.player, solved.points, 1});
}

void enter_in_rankings(GameContext& context, DailySolved& solved, Solve solve,
                       const std::vector<DailySheet>& sheets) {
  solve.hints = solved.hints;
  solve.is_copy =
      std::ranges::any_of(sheets, [&](const DailySheet& sheet) { return had_seen(sheet, solve); });
  if (solve.is_copy) solved.how = How::copied;
  entry_for(context.actor->record.daily, solved.puzzle).solve = solve;
  context.effects.daily_result = result_of(context, solved.puzzle);
  if (context.venue.has_league) context.effects.league_result = context.effects.daily_result;
}

void credit_answer(GameContext& context, const DailyPuzzle& puzzle, const Right& right) {
  Player& record = context.actor->record;
  const DailySheet sheet = entry_on(context.state.daily, puzzle);
  DailySolved solved = mark_solved(context, puzzle, sheet.work.hints);
  if (solved.how == How::looked_up) return context.tell(std::move(solved));

  const Learning learning =
      note_solved(record.practice, right.expression, solved.hints, context.today);
  if (!context.venue.has_rivals && (!puzzle.is_ranked() || is_childs(context.state, context.venue)))
    solved.learning = learning;
  // Yesterday's solution has been published, so it earns no points.
  const bool is_todays = puzzle.date == context.today ||
                         (!context.venue.has_rivals && puzzle.is_ranked() &&
                          context.records.is_today_in_a_league(solved.player.id, puzzle.date));
  if (is_todays) award_points(context, solved, How::today);
  if (is_todays && puzzle.is_ranked()) {
    const auto sheets = sheets_in_reach(context, puzzle);
    const Solve solve{puzzle.date, solved.hints, time_since_first_seen(context, sheet, sheets),
                      place_of(right, {puzzle.hand}), context.now};
    enter_in_rankings(context, solved, solve, sheets);
    solved.puzzle.solvers = context.records.count_daily_solver(puzzle.date);
    solved.receipt = entry_for(record.daily, puzzle).receipt = context.records.issue_receipt(solve);
  }
  context.tell(std::move(solved));
}

/// Whether everyone in the chat sees what the actor sends and is sent.
bool is_in_public(const GameContext& context) {
  return context.venue.has_league && !context.actor->gets_private_hints;
}

}  // namespace

void score_daily(GameContext& context, const DailyPuzzle& puzzle, const Right& right) {
  const Actor& actor = *context.actor;
  if (is_old(context, puzzle)) {
    std::erase_if(context.state.old_dailies, DailyKey(puzzle));
    return context.tell(
        DailySolved{How::old, actor.person, puzzle, report_on(actor.record.streak, context.today)});
  }
  if (!is_closed(context, puzzle, entry_on(context.state.daily, puzzle).solution_shown))
    credit_answer(context, puzzle, right);
  if (is_in_public(context)) note_posted(context, puzzle, place_of(right, {puzzle.hand}));
}

void redeem_receipt(GameContext& context, const intent::Receipt& receipt) {
  if (!context.venue.has_league) return context.tell(Notice{"league.receipt_needs_group"});
  const auto solve = context.records.find_receipt(receipt.code);
  if (!solve) return context.tell(Notice{"league.receipt_refused"});
  if (solve->date < context.yesterday()) return context.tell(Notice{"league.receipt_too_old"});
  const DailyPuzzle puzzle = context.daily_puzzle(solve->date, Series::main);
  if (is_closed(context, puzzle, false)) return;
  context.records.claim_receipt(receipt.code);
  DailySolved solved = mark_solved(context, puzzle, solve->hints);
  if (solved.how != How::looked_up && !entry_on(context.state.daily, puzzle).solution_shown) {
    award_points(context, solved, How::by_receipt);
    enter_in_rankings(context, solved, *solve, sheets_in_reach(context, puzzle));
  }
  context.tell(std::move(solved));
}

std::optional<DailyResult> todays_result(const GameContext& context) {
  return result_of(context, context.daily_puzzle(context.today, Series::main));
}

void charge_daily_hint(GameContext& context, const DailyPuzzle& puzzle, const Work& work) {
  const auto raise = [&](auto& had) {
    had.hints = std::max(had.hints, work.hints);
    had.hinted = work.hinted;
  };
  if (!context.keeps_own_hints(puzzle.date)) raise(edit_sheet(context, puzzle).work);
  if (is_old(context, puzzle)) return;
  raise(entry_for(context.actor->record.daily, puzzle));
  if (const Puzzle hand{puzzle.hand}; is_in_public(context) && last_hint({hand}, work).is_last())
    note_posted(context, puzzle, place_of({taught_solution(hand)}, hand));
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
