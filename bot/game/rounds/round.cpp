#include "bot/game/rounds/round.hpp"

#include <algorithm>

#include "bot/game/deck/deck.hpp"
#include "bot/game/rounds/control.hpp"
#include "bot/game/rounds/match.hpp"
#include "bot/game/rounds/modes/mode.hpp"
#include "bot/game/rounds/scoring.hpp"

namespace bot24::game {
namespace {

/// True, and the actor is told so, if they have asked the bot about the hand.
bool has_looked_up(GameContext& context) {
  Round& round = *context.state.round;
  const Person& player = context.actor->person;
  if (round.own_hand || !context.records.has_looked_up(player.id, round.puzzle)) return false;
  if (context.venue.keeps_results) effort_of(round.efforts, player).looked_up = true;
  context.tell(outcome::LookedUp{player, round.puzzle});
  return true;
}

}  // namespace

void score_round(GameContext& context, const Attempt& attempt, const Right& right) {
  if (has_looked_up(context)) return;
  mode_of(context.state.order.mode).on_correct(context, context.actor->person, attempt, right);
}

void judge_claim(GameContext& context) {
  Round& round = *context.state.round;
  const Person& player = context.actor->person;
  if (is_trap(round.puzzle)) {
    if (has_looked_up(context)) return;
    context.tell(credit_call(context, player));
    return end_with_winner(context, player);
  }
  round.attempted = true;
  // One hand in five is a trap, worth 13 at most, so blind calls lose.
  const int fine = round.may_be_trap && !round.own_hand ? 4 : 0;
  if (fine > 0) award(context, round.id, {player, -fine, 0});
  context.tell(outcome::FalseClaim{player, round.puzzle, fine});
}

std::optional<outcome::MustWait> wait_for_hint(const GameContext& context) {
  constexpr std::chrono::seconds time_between_hints{15};
  const Actor& actor = *context.actor;
  const auto last = context.state.round->hinted_at;
  if (actor.gets_private_hints || is_in_charge(context) || !last ||
      context.now - *last >= time_between_hints)
    return std::nullopt;
  return {{outcome::MustWait::Why::next_hint, *last + time_between_hints - context.now}};
}

bool charge_round_hint(GameContext& context, const Work& work) {
  Round& round = *context.state.round;
  Effort& effort = effort_of(round.efforts, context.actor->person);
  const bool is_first = effort.hints == 0;
  if (context.actor->gets_private_hints) {
    effort.hints = work.hints;
    effort.hinted = work.hinted;
  } else {
    effort.hints = std::min(effort.hints + 1, hint_count);
    round.work.hints = work.hints;
    round.work.hinted = work.hinted;
    round.hinted_at = context.now;
  }
  context.effects.efforts.emplace_back(round.id, effort);
  return is_first && !round.own_hand;
}

}  // namespace bot24::game
