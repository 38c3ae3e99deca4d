#include "bot/game/moves.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "bot/game/daily/daily.hpp"
#include "bot/game/homework.hpp"
#include "bot/game/operations.hpp"
#include "bot/game/rounds/control.hpp"
#include "bot/game/rounds/late.hpp"
#include "bot/game/rounds/match.hpp"
#include "bot/game/rounds/modes/mode.hpp"
#include "bot/game/rounds/round.hpp"
#include "bot/game/steps.hpp"

namespace bot24::game {
namespace {

using outcome::Guard;

const Notice round_is_over{"notice.round_is_over"};

/// False, and the actor is told so, if they may not play yet.
bool has_seat(GameContext& context) {
  if (context.actor->lacks_seat) context.tell(Notice{"notice.needs_seat"});
  return !context.actor->lacks_seat;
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
  checked.mistake = mistake_in(check(attempt, scene.state.settings.powers));
  return checked;
}

void give_hint(GameContext& context, const Subject& subject, int wanted) {
  if (!has_seat(context)) return;
  const auto* daily = std::get_if<DailyPuzzle>(&subject.source);
  if (daily == nullptr && is_on_hold(context)) return;
  Work work = subject.work;
  // A round's hints come in order, since each one is paid for.
  const int level =
      work.take_hint(daily != nullptr ? wanted : std::min(wanted, work.hint_level() + 1));
  outcome::Hinted hinted{.exercise = {subject.dealt()},
                         .clue = hint({subject.dealt()}, work.steps, level),
                         .in_play = true,
                         .may_be_trap = daily == nullptr && context.state.round->may_be_trap,
                         .is_further = subject.work.hints == hint_count};
  // A trap has only one hint.
  const bool is_new = work != subject.work && (hinted.clue.lesson || subject.work.hints == 0);
  if (is_new && daily != nullptr) {
    charge_daily_hint(context, *daily, work);
  } else if (is_new) {
    if (const auto wait = wait_for_hint(context)) return context.tell(*wait);
    hinted.costs_points =
        charge_round_hint(context, work) && !is_childs(context.state, context.venue);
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
  for (const Task& task : inquiry.mistakes) context.tell(explain_mistake(task));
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
  return inquiry.refusal || !inquiry.questions.empty() || !inquiry.mistakes.empty();
}

/// Remembers a wrong answer for "why is it wrong?", and forgets it once it is put right.
void note_verdict(GameContext& context, const Exercise& exercise, const Attempt* wrong) {
  const Memo& before = context.actor->memo;
  if (wrong == nullptr && before.homework.empty()) return;
  const std::uint32_t dealt = deal_mark(context.state);
  if (!context.effects.memo)
    context.effects.memo = before.mark == dealt ? before : Memo{.mark = dealt};
  note_answer(context.effects.memo->homework, exercise, wrong);
  context.effects.memo->was_just_wrong = wrong != nullptr;
}

void judge_attempt(GameContext& context, const Attempt& attempt) {
  const Scene scene = context.scene();
  auto subject = subject_of({.attempt = &attempt}, scene);
  if (!subject) {
    const outcome::Checked checked = check_alone(attempt, scene);
    const Exercise own = own_numbers(checked.numbers, usual_target);
    if (!own.puzzle.numbers.empty())
      note_verdict(context, own, checked.mistake ? &attempt : nullptr);
    return context.tell(checked);
  }
  if (subject->is<Gone>()) return context.tell(round_is_over);
  if (subject->is<OpenRound>() && is_on_hold(context)) return;
  if (subject->is<OpenRound>()) context.state.round->attempted = true;
  if (subject->is<Brought>() && context.state.settings.powers)
    subject->exercise.puzzle.powers = true;

  auto& steps = subject->work.steps;
  const auto steps_before = steps;
  const bool takes_steps = may_come_in_steps(*subject, scene);
  const Mark mark = check(subject->exercise, attempt, takes_steps ? &steps : nullptr);
  const bool has_begun = takes_steps && take_as_first_step(context, *subject, attempt, mark);
  const bool keeps_steps = takes_steps && can_be_kept(steps);
  if (keeps_steps && steps != steps_before) keep_steps(context, *subject);

  const bool is_wrong = std::holds_alternative<Mistake>(mark.verdict) || mark.broken.any();
  // Rivals would all see the explanation.
  if (subject->is<Brought>() || !context.venue.has_rivals) {
    Attempt whole = attempt;
    if (count_used(attempt, subject->exercise.puzzle.numbers) < numbers_in(attempt).size())
      whole.equations.insert(whole.equations.begin(), steps_before.begin(), steps_before.end());
    note_verdict(context, subject->exercise, is_wrong ? &whole : nullptr);
  }

  // That step was kept, so `undo` must take it back.
  if (has_begun && context.effects.memo) context.effects.memo->was_just_wrong = false;

  const auto* right = std::get_if<Right>(&mark.verdict);
  if (right == nullptr || subject->is<Brought>()) {
    std::optional<bool> leads_on;
    if (has_begun) leads_on = true;
    if (takes_steps && std::holds_alternative<Unfinished>(mark.verdict))
      leads_on = can_finish_if_told(context, *subject);
    return context.tell(outcome_of(mark, context.actor->person, *subject, keeps_steps, leads_on));
  }
  if (subject->is<OpenRound>()) return score_round(context, attempt, *right);
  if (const auto* ended = std::get_if<EndedRound>(&subject->source))
    return score_late(context, *ended, *right);
  score_daily(context, std::get<DailyPuzzle>(subject->source), *right);
}

void withhold_verdict(outcome::Marked& marked, outcome::Marked& last) {
  if (marked.is_right && last.total) --last.total->right;
  marked.is_right = false;
  marked.answer = outcome::Marked::Answer::in_play;
}

}  // namespace

void answer(GameContext& context, const intent::Answer& answer) {
  if (!has_seat(context)) return;
  const auto& round = context.state.round;
  if (!round || !mode_of(context.state.order.mode).takes_every_attempt())
    return judge_attempt(context, answer.attempt);
  const auto id = round->id;
  const auto is_open = [&] { return round && round->id == id; };
  for (const Attempt& other : answer.others | std::views::take(max_hands_at_once - 1)) {
    if (is_open()) judge_attempt(context, other);
  }
  if (is_open()) judge_attempt(context, answer.attempt);
}

void mark_page(GameContext& context, const intent::MarkPage& page) {
  const Scene scene = context.scene();
  auto [marks, homework] = mark_answers(page, scene.current_memo(), context.state.settings.powers);
  std::vector<Attempt> scoring;
  for (outcome::Marked& marked : marks) {
    if (marked.answer == outcome::Marked::Answer::impossible) {
      // Its verdict tells whether the hand is a trap, as a first hint does.
      const bool is_in_play = !subject_of({.named = &marked.exercise}, scene)->is<Brought>();
      if (!is_in_play)
        std::ranges::move(marked.exercise.puzzles_shown(),
                          std::back_inserter(context.effects.looked_up));
      if (is_in_play) withhold_verdict(marked, marks.back());
    } else if (marked.is_right) {
      const auto subject = subject_of({.attempt = &marked.attempt}, scene);
      if (subject && !subject->is<Brought>() && subject->dealt() == marked.exercise.puzzle)
        scoring.push_back(marked.attempt);
    }
  }
  // A follow-up that names no question is about the first wrong one.
  const auto wrong = std::ranges::find(marks, false, &outcome::Marked::is_right);
  const Exercise& next = (wrong != marks.end() ? *wrong : marks.back()).exercise;
  context.effects.memo = {
      .exercise = next.puzzle.numbers.empty() ? std::nullopt : std::optional(next),
      .homework = std::move(homework),
      .mark = deal_mark(context.state),
      .was_just_wrong = wrong != marks.end()};
  for (auto& marked : marks) context.tell(std::move(marked));
  // A right answer to a hand in play counts, on a page as anywhere.
  if (!scoring.empty() && has_seat(context)) judge_attempt(context, scoring.front());
}

void judge_guess(GameContext& context, const intent::Guess& guess) {
  const auto subject = subject_of({}, context.scene());
  // A larger hand's hint takes too long to find again here.
  const bool was_asked = subject && subject->work.hint_level() == 1 &&
                         subject->work.steps == subject->work.hinted.from &&
                         subject->exercise.puzzle.numbers.size() <= cards_in_hand;
  const auto lesson = was_asked ? last_hint(subject->exercise, subject->work).lesson : std::nullopt;
  if (!lesson || lesson->steps.size() < 2 || !lesson->answer())
    return context.tell(Notice{"notice.whole_step", {"hint"}});
  context.tell(outcome::Guessed{subject->exercise, *lesson, guess.number});
}

void claim_impossible(GameContext& context, const intent::Impossible& /*claim*/) {
  if (!has_seat(context)) return;
  const auto subject = subject_of({.is_claim = true}, context.scene());
  if (subject && subject->is<OpenRound>()) {
    if (!is_on_hold(context)) judge_claim(context);
    return;
  }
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
  const Work& work = round->work;
  const bool has_hints_left = work.hints == 0 || (work.has_hints_left() && !is_trap(round->puzzle));
  if (skip.is_stuck && !context.venue.has_rivals && has_hints_left)
    return ask(context, {intent::Ask::Wants::hint});
  skip_round(context);
}

}  // namespace bot24::game
