#include "bot/game/rules.hpp"

#include <algorithm>

#include "bot/game/deck/deck.hpp"
#include "bot/game/hands_in_play.hpp"
#include "bot/game/rounds/modes/mode.hpp"

namespace bot24::game {
namespace {

/// Whether `impossible` is a runner-up's call on the trap that has just ended.
bool is_late_call(const GameContext& context, const Actor& actor) {
  const auto& last = context.state.last_round;
  const auto& open = context.state.round;
  if (!last || context.answered_at() - last->at > late_window) return false;
  // In a match the next hand comes at once, and must neither fine nor reward them.
  const bool overtaken = open && context.state.match && context.state.match->dealt > 1 &&
                         last->winner && last->winner->id != actor.person.id;
  return (!open || overtaken) && is_trap(last->puzzle);
}

/// A level of 1 asks for the next hint.
void hint_round(GameContext& context, const Actor& actor, int level) {
  constexpr std::chrono::seconds time_between_hints{15};
  Round& round = *context.state.round;
  const bool is_private = context.chat.group && actor.gets_private_hints;
  const int seen = is_private ? hints_seen(context, actor.person) : round.hints;
  const Clue clue = clue_for({round.puzzle}, level > 1 ? std::min(level, seen + 1) : seen + 1,
                             !round.may_be_trap);
  const bool is_new = clue.level > seen;
  const bool must_take_turns = context.chat.group && !is_private && actor.role != Role::admin &&
                               actor.person.id != context.state.order.starter;
  if (is_new && must_take_turns && round.hinted_at &&
      context.now - *round.hinted_at < time_between_hints) {
    return context.tell(outcome::MustWait{outcome::MustWait::Why::next_hint,
                                          *round.hinted_at + time_between_hints - context.now});
  }
  bool costs_points = false;
  if (is_new) {
    Effort& effort = effort_of(round.efforts, actor.person);
    costs_points = effort.hints == 0 && !round.own_hand;
    effort.hints = is_private ? clue.level : std::min(effort.hints + 1, hint_count);
    context.effects.efforts.emplace_back(round.id, effort);
  }
  if (is_new && !is_private) {
    round.hints = clue.level;
    round.hinted_at = context.now;
  }
  context.tell(outcome::Hinted{{round.puzzle}, clue, true, costs_points});
}

/// Tells them so, if they have.
bool has_looked_up(GameContext& context, const Actor& actor) {
  Round& round = *context.state.round;
  if (round.own_hand || !context.records.has_looked_up(actor.person.id, round.puzzle)) return false;
  if (context.is_room) effort_of(round.efforts, actor.person).looked_up = true;
  context.tell(outcome::LookedUp{actor.person, round.puzzle});
  return true;
}

}  // namespace

bool tell_mistake(GameContext& context, const Actor& actor, const Puzzle& puzzle,
                  const Verdict& verdict) {
  if (const auto* mistake = std::get_if<Mistake>(&verdict)) {
    context.tell(outcome::Missed{actor.person, puzzle, *mistake});
  } else if (const auto* unfinished = std::get_if<Unfinished>(&verdict)) {
    context.tell(outcome::Missed{actor.person, puzzle, *unfinished});
  }
  return !std::holds_alternative<Right>(verdict);
}

std::optional<Verdict> judge_alone(GameContext& context, const Actor& actor,
                                   const intent::Answer& answer, const Puzzle& puzzle,
                                   std::string& steps_so_far) {
  std::string steps = answer.earlier_steps.value_or(steps_so_far);
  Verdict verdict = judge_with_earlier_steps(answer, puzzle, steps);
  const auto* unfinished = std::get_if<Unfinished>(&verdict);
  if (unfinished == nullptr) return verdict;
  outcome::Missed step{actor.person, puzzle, *unfinished, true};
  (answer.earlier_steps ? step.steps : steps_so_far) = std::move(steps);
  context.tell(std::move(step));
  return std::nullopt;
}

void answer_round(GameContext& context, const Actor& actor, const intent::Answer& answer) {
  Round& round = *context.state.round;
  round.attempted = true;
  const auto verdict = context.chat.group
                           ? judge(answer.attempt, round.puzzle)
                           : judge_alone(context, actor, answer, round.puzzle, round.steps_so_far);
  if (!verdict) return;
  if (!std::holds_alternative<Right>(*verdict)) {
    context.effects.topic = {Topic::Kind::wrong_answer, round.id};
  }
  if (tell_mistake(context, actor, round.puzzle, *verdict) || has_looked_up(context, actor)) return;
  mode_of(context.state.order.mode)
      .on_correct(context, actor, answer.attempt, std::get<Right>(*verdict));
}

void discount_absence(GameContext& context, const event::Move& move) {
  auto& round = context.state.round;
  if (!move.time_on_screen || !round || round->id != move.round || round->deadline) return;
  round->opened_at = std::max(round->opened_at, context.now - *move.time_on_screen);
}

void undo_step(GameContext& context, const intent::Undo& undo) {
  auto& round = context.state.round;
  const auto puzzle = round ? round->puzzle : undo.remembered;
  if (!undo.had_steps || !puzzle) return context.tell(outcome::Notice::nothing_to_undo);
  if (round) round->steps_so_far = undo.steps;
  outcome::Undone undone{*puzzle, {puzzle->numbers.begin(), puzzle->numbers.end()}};
  if (undo.attempt) {
    const Verdict verdict = judge(*undo.attempt, *puzzle, BareStep::counts);
    if (const auto* left = std::get_if<Unfinished>(&verdict)) undone.remaining = left->remaining;
  }
  context.tell(std::move(undone));
}

void claim_impossible(GameContext& context, const Actor& actor) {
  ChatState& state = context.state;
  if (is_late_call(context, actor))
    return claim_impossible_late(context, actor, &*state.last_round);
  if (!state.round) return context.tell(outcome::Notice::no_round);
  if (is_trap(state.round->puzzle)) {
    if (has_looked_up(context, actor)) return;
    context.tell(credit_call(context, actor.person));
    return end_with_winner(context, actor.person);
  }
  state.round->attempted = true;
  // One hand in five is a trap, worth 13 at most, so blind calls lose.
  constexpr int fine = 4;
  const bool fined = state.round->may_be_trap && !state.round->own_hand;
  if (fined) award(context, state.round->id, {actor.person, -fine, 0});
  context.tell(outcome::FalseClaim{actor.person, state.round->puzzle, fined ? fine : 0});
  // A fine must be told, even once the round is over.
  context.effects.topic = {fined ? Topic::Kind::result : Topic::Kind::wrong_answer,
                           state.round->id};
}

void ask_about_round(GameContext& context, const Actor& actor, const Question& question) {
  const Puzzle open = context.state.round->puzzle;
  const bool same = question.puzzle().numbers == open.numbers;
  if (same && question.wants == Question::Wants::hint) {
    return hint_round(context, actor, question.hint_level);
  }
  if (same && question.wants == Question::Wants::steps && !context.chat.group) {
    context.tell(consult({Question::Wants::steps, {open}}));
    return end_without_winner(context, outcome::RoundOver::Why::gave_up);
  }
  context.tell(outcome::Withheld{outcome::Withheld::Why::round_open, question.puzzle(), open});
}

}  // namespace bot24::game
