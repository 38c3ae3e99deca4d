#include "bot/game/daily.hpp"

#include <algorithm>

#include "bot/game/round.hpp"

namespace bot24::game {
namespace {

using outcome::DailyClosed;
using outcome::Withheld;

DailySheet sheet_on(const ChatState& state, Date date) {
  const auto sheet = std::ranges::find(state.daily, date, &DailySheet::date);
  return sheet == state.daily.end() ? DailySheet{date} : *sheet;
}

DailySheet& edit_sheet(Table& table, const DailyPuzzle& puzzle) {
  DailySheet& sheet = entry_for(table.state.daily, puzzle.date);
  sheet.hand = puzzle.hand;
  return sheet;
}

void hint_daily(Table& table, Actor& actor, const DailySheet& sheet, int level) {
  int& own = entry_for(actor.record.daily, sheet.date).hints;
  int& given = table.chat.group ? entry_for(table.state.daily, sheet.date).hints : own;
  const Puzzle puzzle{sheet.hand};
  const Clue clue = clue_for(puzzle, level > 1 ? level : given + 1, true);
  given = std::max(given, clue.level);
  own = std::max(own, clue.level);
  table.tell(outcome::Hinted{puzzle, clue, true});
}

}  // namespace

std::vector<DailySheet> open_sheets(const ChatState& state, Date today) {
  std::vector<DailySheet> open;
  std::ranges::copy_if(state.daily, std::back_inserter(open), [&](const DailySheet& sheet) {
    // A date ahead was today until the chat moved west.
    const bool current = sheet.date >= today - one_day && sheet.date <= today + 2 * one_day;
    return current && sheet.shown && !sheet.solution_shown;
  });
  return open;
}

outcome::DailyShown daily_post(const DailyPuzzle& today, const DailyPuzzle& yesterday,
                               const ChatState& state) {
  return {.today = today,
          .yesterday = yesterday,
          .yesterdays_solution = solver::solve({yesterday.hand}).list.at(0),
          .yesterdays_solver = sheet_on(state, yesterday.date).solver,
          .solver = sheet_on(state, today.date).solver,
          .subscribed = state.subscription.has_value()};
}

void mark_daily_shown(Table& table) {
  edit_sheet(table, table.yesterday).solution_shown = true;
  edit_sheet(table, table.today).shown = true;
  table.state.last_dealt = Puzzle{table.today.hand};
}

void show_daily(Table& table, const Actor& actor) {
  auto post = daily_post(table.today, table.yesterday, table.state);
  post.solved = !table.chat.group && has_solved(actor.record, table.today.date);
  table.tell(std::move(post));
  mark_daily_shown(table);
}

const DailyPuzzle* daily_answered_by(const Table& table, const Attempt& attempt) {
  for (const auto* puzzle : {&table.today, &table.yesterday}) {
    if (uses_exactly(attempt, puzzle->hand) &&
        !sheet_on(table.state, puzzle->date).solution_shown) {
      return puzzle;
    }
  }
  return nullptr;
}

void answer_daily(Table& table, Actor& actor, const DailyPuzzle& puzzle, const Attempt& attempt) {
  // Everyone has the same puzzle, so a chat's choice of powers does not apply.
  const Puzzle plain{puzzle.hand};
  if (tell_mistake(table, actor, plain, judge(attempt, plain))) return;

  const DailySheet sheet = sheet_on(table.state, puzzle.date);
  DailyEffort& effort = entry_for(actor.record.daily, puzzle.date);
  const auto close = [&](DailyClosed::Why why) {
    table.tell(DailyClosed{why, actor.person, puzzle, sheet.solver});
  };
  if (effort.forfeited) return close(DailyClosed::Why::forfeited);
  if (effort.solved) return close(DailyClosed::Why::solved_already);
  if (sheet.solver) return close(DailyClosed::Why::taken);

  if (table.chat.group) edit_sheet(table, puzzle).solver = actor.person;
  effort.solved = true;
  Streak& streak = actor.record.streak;
  add_solved_date(streak, puzzle.date);
  table.tell(outcome::DailySolved{actor.person, puzzle, streak.latest.solved, streak.best,
                                  std::max(effort.hints, sheet.hints)});
}

void ask_about_daily(Table& table, Actor& actor, const DailySheet& sheet,
                     const Question& question) {
  const Puzzle in_play{sheet.hand};
  const bool same = question.puzzle.numbers == sheet.hand;
  if (question.wants == Question::Wants::hint && same) {
    return hint_daily(table, actor, sheet, question.hint_level);
  }
  if (sheet.date < table.today.date) {
    entry_for(table.state.daily, sheet.date).solution_shown = true;
    return table.tell(consult(question));
  }
  if (table.chat.group) {
    return table.tell(Withheld{Withheld::Why::daily_in_group, question.puzzle, in_play});
  }

  DailyEffort& effort = entry_for(actor.record.daily, sheet.date);
  const bool at_stake = !effort.solved && !effort.forfeited;
  if (at_stake && !effort.warned) {
    effort.warned = true;
    return table.tell(Withheld{Withheld::Why::daily_warning, question.puzzle, in_play});
  }
  table.tell(consult(question));
  if (at_stake) {
    effort.forfeited = true;
    table.tell(outcome::Notice::daily_forfeited);
  }
}

}  // namespace bot24::game
