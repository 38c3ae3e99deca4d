#include "bot/game/daily/daily.hpp"

#include <algorithm>

#include "bot/game/daily/zone.hpp"
#include "bot/game/rules.hpp"

namespace bot24::game {
namespace {

using outcome::DailyClosed;
using outcome::DailySolved;
using outcome::Withheld;

/// One who has not had it in this chat has read it in one of their groups, or else in the owner's
/// post, at some time since the day began.
Duration time_since_first_seen(const GameContext& context, const Actor& actor,
                               const DailySheet& sheet) {
  auto seen = entry_on(actor.record.daily, sheet.date).seen_at;
  if (sheet.shown_at && (!seen || sheet.shown_at < seen)) seen = sheet.shown_at;
  if (!seen) seen = context.records.first_shown_to(actor.person.id, sheet.date);
  if (!seen) seen = local_instant(sheet.date, {}, zone_of(context.state, context.rules));
  return std::max(context.answered_at() - *seen, Duration{0});
}

void credit_daily(GameContext& context, Actor& actor, const DailyPuzzle& puzzle,
                  const DailySheet& sheet) {
  DailyEffort& effort = entry_for(actor.record.daily, puzzle.date);
  effort.solved = true;
  effort.hints = std::max(effort.hints, sheet.hints);
  DailySolved solved{.how = DailySolved::How::looked_up,
                     .player = actor.person,
                     .puzzle = puzzle,
                     .earned_freeze = add_solved_date(actor.record.streak, puzzle.date),
                     .hints = effort.hints,
                     .signature = context.rules.daily_signature};
  solved.streak = report_on(actor.record.streak, context.today);
  effort.looked_up = context.records.has_looked_up(actor.person.id, {puzzle.hand});
  if (effort.looked_up) return context.tell(std::move(solved));

  if (context.chat.group) edit_sheet(context, puzzle).solver = actor.person;
  solved.how = DailySolved::How::yesterday;
  // Yesterday's solution has been published, so it earns no points.
  if (puzzle.date == context.today) {
    solved.how = DailySolved::How::today;
    // It may be answered at any time of the day, so speed earns nothing.
    solved.points = points_for(Puzzle{puzzle.hand}, Duration{0}, effort.hints);
    solved.puzzle.solvers = context.records.count_daily_solver(puzzle.date);
    effort.taken = time_since_first_seen(context, actor, sheet);
    context.effects.awards.push_back({actor.person, solved.points, 1});
    context.effects.daily_solver = {puzzle.date,
                                    {actor.person, effort.hints, *effort.taken, solved.points}};
  }
  context.tell(std::move(solved));
}

}  // namespace

std::optional<DailyPuzzle> daily_answered_by(const GameContext& context, const Attempt& attempt) {
  for (const auto* puzzle : {&context.todays_puzzle(), &context.yesterdays_puzzle()}) {
    if (uses_exactly(attempt, puzzle->hand) &&
        !entry_on(context.state.daily, puzzle->date).solution_shown) {
      return *puzzle;
    }
  }
  const auto* old = old_daily_in_hand(context.state);
  if (old != nullptr && uses_exactly(attempt, old->hand)) return DailyPuzzle{old->date, old->hand};
  return std::nullopt;
}

void answer_daily(GameContext& context, Actor& actor, const DailyPuzzle& puzzle,
                  const intent::Answer& answer) {
  // Everyone has the same puzzle, so a chat's choice of powers does not apply.
  const Puzzle plain{puzzle.hand};
  std::string no_steps;
  const auto verdict = answer.earlier_steps ? judge_alone(context, actor, answer, plain, no_steps)
                                            : judge(answer.attempt, plain);
  if (!verdict || tell_mistake(context, actor, plain, *verdict)) return;
  if (is_old(context, puzzle)) {
    context.state.old_daily.reset();
    return context.tell(DailySolved{DailySolved::How::old, actor.person, puzzle,
                                    report_on(actor.record.streak, context.today)});
  }

  const DailySheet sheet = entry_on(context.state.daily, puzzle.date);
  const DailyEffort effort = entry_on(actor.record.daily, puzzle.date);
  const auto close = [&](DailyClosed::Why why) {
    context.tell(DailyClosed{why, actor.person, puzzle, sheet.solver});
  };
  if (effort.solved || has_solved(actor.record.streak, puzzle.date))
    return close(DailyClosed::Why::solved_already);
  if (effort.forfeited || sheet.solution_shown) return close(DailyClosed::Why::forfeited);
  if (sheet.solver) return close(DailyClosed::Why::taken);
  credit_daily(context, actor, puzzle, sheet);
}

void hint_daily(GameContext& context, Actor& actor, const DailyPuzzle& puzzle, int level) {
  const bool counts = !is_old(context, puzzle);
  // A group's hints are everyone's, and a player's own follow them from chat to chat.
  int& given = (context.chat.group && !actor.gets_private_hints) || !counts
                   ? edit_sheet(context, puzzle).hints
                   : entry_for(actor.record.daily, puzzle.date).hints;
  const Exercise exercise{{puzzle.hand}};
  const Clue clue = clue_for(exercise, level > 1 ? level : given + 1, true);
  given = std::max(given, clue.level);
  if (counts) {
    int& own = entry_for(actor.record.daily, puzzle.date).hints;
    own = std::max(own, clue.level);
  }
  context.tell(outcome::Hinted{exercise, clue, true});
}

void give_up_daily(GameContext& context, Actor& actor, const DailyPuzzle& puzzle, Outcome answer) {
  context.tell(std::move(answer));
  if (is_old(context, puzzle)) return;
  const bool is_todays = puzzle.date >= context.today;
  if (!is_todays) edit_sheet(context, puzzle).solution_shown = true;
  DailyEffort& effort = entry_for(actor.record.daily, puzzle.date);
  if (effort.solved || effort.forfeited) return;
  effort.forfeited = true;
  if (is_todays) context.tell(outcome::Notice::daily_forfeited);
}

void ask_about_daily(GameContext& context, Actor& actor, const DailySheet& sheet,
                     const Question& question, const std::function<Outcome()>& answer) {
  const DailyPuzzle puzzle{sheet.date, sheet.hand};
  if (question.wants == Question::Wants::hint && question.puzzle().numbers == sheet.hand) {
    return hint_daily(context, actor, puzzle, question.hint_level);
  }
  const auto withhold = [&](Withheld::Why why) {
    context.tell(Withheld{why, question.puzzle(), {sheet.hand}});
  };
  const bool is_todays = sheet.date >= context.today;
  if (context.chat.group && is_todays) return withhold(Withheld::Why::daily_in_group);
  DailyEffort& effort = entry_for(actor.record.daily, sheet.date);
  if (!context.chat.group && !effort.solved && !effort.forfeited && !effort.warned) {
    effort.warned = true;
    return withhold(is_todays ? Withheld::Why::daily_warning : Withheld::Why::yesterday_warning);
  }
  give_up_daily(context, actor, puzzle, answer());
}

bool play_shown_daily(GameContext& context, Actor& actor, const Intent& wanted, Date date) {
  const auto* answer = std::get_if<intent::Answer>(&wanted);
  const bool asks_hint = std::holds_alternative<intent::Hint>(wanted);
  if (answer == nullptr && !asks_hint && !std::holds_alternative<intent::Skip>(wanted))
    return false;
  const auto puzzle = daily_on(context, date);
  if (!puzzle) return true;
  if (answer != nullptr) {
    answer_daily(context, actor, *puzzle, *answer);
  } else if (asks_hint) {
    hint_daily(context, actor, *puzzle, 1);
  } else {
    give_up_daily(context, actor, *puzzle, consult({Question::Wants::steps, {{puzzle->hand}}}));
  }
  return true;
}

}  // namespace bot24::game
