#include "bot/game/moves.hpp"

#include <algorithm>
#include <utility>

#include "bot/game/daily/daily.hpp"
#include "bot/game/daily/posts.hpp"
#include "bot/game/operations.hpp"
#include "bot/game/rounds/control.hpp"
#include "bot/game/rounds/late.hpp"
#include "bot/game/rounds/match.hpp"
#include "bot/game/rounds/round.hpp"

namespace bot24::game {
namespace {

using outcome::Guard;

const Notice round_is_over{"notice.round_is_over"};

/// False, and the actor is told so, if they may not play yet.
bool has_seat(GameContext& context) {
  if (context.actor->lacks_seat) context.tell(Notice{"notice.needs_seat"});
  return !context.actor->lacks_seat;
}

/// Keeps the steps where the subject's next message finds them. A page keeps its own.
void keep_steps(GameContext& context, const Subject& subject) {
  if (context.actor->shown.is_from_page) return;
  if (const auto* daily = std::get_if<DailyPuzzle>(&subject.source)) {
    edit_sheet(context, *daily).work.steps = subject.work.steps;
  } else if (subject.is<OpenRound>()) {
    context.state.round->work.steps = subject.work.steps;
  } else {
    context.effects.memo.emplace(context.actor->memo).work.steps = subject.work.steps;
  }
}

/// Among rivals an answer comes whole. Steps are kept only on the hand that `undo` would be about.
bool may_come_in_steps(const Subject& subject, const Scene& scene) {
  if (subject.is<Brought>()) return true;
  if (scene.venue.has_rivals || subject.is<EndedRound>()) return false;
  const auto at_hand = subject_of({}, scene);
  return at_hand && at_hand->dealt() == subject.dealt();
}

/// Judges an expression that answers no hand.
outcome::Checked check_alone(const Attempt& attempt, const Scene& scene) {
  outcome::Checked checked{numbers_in(attempt)};
  // With all but one of its numbers, be it without their signs, it was meant for their own hand.
  if (const auto& own = scene.current_memo().exercise;
      own &&
      count_used(attempt, without_signs(own->puzzle.numbers)) + 1 >= own->puzzle.numbers.size()) {
    checked.not_for = own->puzzle;
  }
  const Verdict verdict = check(attempt, scene.state.settings.powers);
  if (const auto* mistake = std::get_if<Mistake>(&verdict)) checked.mistake = *mistake;
  if (const auto* unfinished = std::get_if<Unfinished>(&verdict))
    checked.mistake = WrongValue{unfinished->remaining.back()};
  return checked;
}

void give_hint(GameContext& context, const Subject& subject, int wanted) {
  if (!has_seat(context)) return;
  const auto* daily = std::get_if<DailyPuzzle>(&subject.source);
  const int next = subject.work.hints + 1;
  // A round's hints come in order, since each one is paid for.
  const int level = wanted <= 1 ? next : daily != nullptr ? wanted : std::min(wanted, next);
  const bool known_solvable = daily != nullptr || !context.state.round->may_be_trap;
  outcome::Hinted hinted{{subject.dealt()}, hint({subject.dealt()}, level, known_solvable), true};
  if (daily != nullptr) {
    charge_daily_hint(context, *daily, hinted.clue.level);
  } else if (hinted.clue.level >= next) {
    if (const auto wait = wait_for_hint(context)) return context.tell(*wait);
    hinted.costs_points = charge_round_hint(context, hinted.clue.level);
  }
  context.tell(std::move(hinted));
}

std::optional<Guard> guard_on(GameContext& context, const Subject& subject,
                              const Question& question) {
  if (const auto* daily = std::get_if<DailyPuzzle>(&subject.source))
    return guard_daily(context, *daily);
  if (subject.is<EndedRound>()) return Guard::runners_up;
  const bool gives_up = question.wants == Question::Wants::steps && !context.venue.has_rivals &&
                        question.puzzle().numbers == subject.dealt().numbers;
  return subject.is<OpenRound>() && !gives_up ? std::optional(Guard::round_open) : std::nullopt;
}

void reveal(GameContext& context, const Subject& subject, Question question) {
  if (const auto guard = guard_on(context, subject, question))
    return context.tell(outcome::Withheld{*guard, question.puzzle(), subject.dealt()});
  if (subject.is<OpenRound>() || context.actor->shown.daily)
    question = {Question::Wants::steps, {subject.dealt()}};
  const auto& searched = context.actor->searched;
  context.tell(searched && searched->first == question ? searched->second : consult(question));
  if (subject.is<OpenRound>()) end_without_winner(context, outcome::RoundOver::Why::gave_up);
  if (const auto* daily = std::get_if<DailyPuzzle>(&subject.source)) forfeit_daily(context, *daily);
}

/// False if the intent asks nothing about a hand.
bool answer_questions(GameContext& context, const Intent& intent) {
  const Scene scene = context.scene();
  const Inquiry inquiry = inquiry_of(intent, scene);
  if (inquiry.refusal) context.tell(*inquiry.refusal);
  // A message that is warned about the daily puzzle must not also forfeit it.
  bool has_asked_about_daily = false;
  for (const Question& question : inquiry.questions) {
    const Subject subject = subject_of({.named = &question.exercise}, scene).value();
    if (subject.is<DailyPuzzle>() && std::exchange(has_asked_about_daily, true)) continue;
    const bool can_be_played = subject.is<OpenRound>() || subject.is<DailyPuzzle>();
    if (question.wants == Question::Wants::hint && can_be_played &&
        question.puzzle().numbers == subject.dealt().numbers) {
      give_hint(context, subject, question.hint_level);
    } else {
      reveal(context, subject, question);
    }
  }
  return inquiry.refusal || !inquiry.questions.empty();
}

}  // namespace

void answer(GameContext& context, const intent::Answer& answer) {
  if (!has_seat(context)) return;
  const Scene scene = context.scene();
  auto subject = subject_of({.attempt = &answer.attempt}, scene);
  if (!subject) return context.tell(check_alone(answer.attempt, scene));
  if (subject->is<Gone>()) return context.tell(round_is_over);
  if (subject->is<OpenRound>()) context.state.round->attempted = true;
  if (subject->is<Brought>() && context.state.settings.powers)
    subject->exercise.puzzle.powers = true;

  auto& steps = subject->work.steps;
  const auto steps_before = steps;
  const bool takes_steps = may_come_in_steps(*subject, scene);
  const Mark mark = check(subject->exercise, answer.attempt, takes_steps ? &steps : nullptr);
  const bool keeps_steps = takes_steps && std::ranges::all_of(steps, [](const Step& step) {
                             return read_postfix(postfix_of(step)).has_value();
                           });
  if (keeps_steps && steps != steps_before) keep_steps(context, *subject);

  const auto* right = std::get_if<Right>(&mark.verdict);
  if (right == nullptr || subject->is<Brought>())
    return context.tell(outcome_of(mark, context.actor->person, *subject, keeps_steps));
  if (subject->is<OpenRound>()) return score_round(context, answer.attempt, *right);
  if (const auto* ended = std::get_if<EndedRound>(&subject->source))
    return score_late(context, *ended, *right);
  score_daily(context, std::get<DailyPuzzle>(subject->source));
}

void undo(GameContext& context, const intent::Undo& /*undo*/) {
  auto subject = subject_of({}, context.scene());
  if (!subject || subject->work.steps.empty())
    return context.tell(Notice{"notice.nothing_to_undo"});
  subject->work.steps.pop_back();
  keep_steps(context, *subject);
  const Puzzle puzzle = subject->dealt();
  outcome::Undone undone{puzzle, {puzzle.numbers.begin(), puzzle.numbers.end()}};
  const Verdict verdict = judge({subject->work.steps}, puzzle, BareStep::counts);
  if (const auto* left = std::get_if<Unfinished>(&verdict)) undone.remaining = left->remaining;
  context.tell(std::move(undone));
}

void claim_impossible(GameContext& context, const intent::Impossible& /*claim*/) {
  if (!has_seat(context)) return;
  const auto subject = subject_of({.is_claim = true}, context.scene());
  if (subject && subject->is<OpenRound>()) return judge_claim(context);
  const auto* ended = subject ? std::get_if<EndedRound>(&subject->source) : nullptr;
  if (ended != nullptr && is_trap(ended->puzzle)) return call_trap_late(context, *ended);
  const bool is_over = subject && (ended != nullptr || subject->is<Gone>());
  context.tell(is_over ? round_is_over : no_round());
}

void ask(GameContext& context, const intent::Ask& ask) { answer_questions(context, ask); }

void give_up(GameContext& context, const intent::Skip& skip) {
  if (answer_questions(context, skip)) return;
  const auto& round = context.state.round;
  if (!round || context.actor->shown.daily) return context.tell(no_round());
  const int hints = round->work.hints;
  const bool has_hints_left = hints == 0 || !hint({round->puzzle}, hints, true).is_last;
  if (skip.is_stuck && !context.venue.has_rivals && has_hints_left)
    return ask(context, {intent::Ask::Wants::hint});
  skip_round(context);
}

}  // namespace bot24::game
