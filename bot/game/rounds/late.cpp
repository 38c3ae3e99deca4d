#include "bot/game/rounds/late.hpp"

#include <algorithm>
#include <cmath>

#include "bot/game/rounds/scoring.hpp"

namespace bot24::game {
namespace {

/// Nobody reads the winner's answer and sends it again this soon.
constexpr std::chrono::seconds too_soon_to_copy{2};

EndedRound& stored_round(ChatState& state, std::int64_t id) {
  const auto earlier = std::ranges::find(state.earlier_rounds, id, &EndedRound::id);
  return earlier == state.earlier_rounds.end() ? *state.last_round : *earlier;
}

const Effort* winning_effort(const EndedRound& ended) {
  const auto found = std::ranges::find_if(ended.efforts, [&](const Effort& effort) {
    return effort.taken && ended.winner && effort.player.id == ended.winner->id;
  });
  return found == ended.efforts.end() ? nullptr : &*found;
}

/// Counted from when the winner sent their answer, which may have been delayed too.
Duration lateness(const GameContext& context, const EndedRound& ended) {
  const Effort* best = winning_effort(ended);
  const Instant end =
      best != nullptr && ended.opened_at ? *ended.opened_at + *best->taken : ended.at;
  return context.answer_sent_at.value_or(std::max(context.now, ended.at)) - end;
}

/// Notes a right answer from someone who has not scored on the hand, with what it earns.
void score(GameContext& context, EndedRound& ended, const Right& right, outcome::Late& late) {
  const Effort* best = winning_effort(ended);
  const int winning_points = best == nullptr ? 0 : best->points;
  const auto solution = place_of(right, ended.puzzle);
  const bool is_new =
      solution && std::ranges::count(ended.efforts, solution, &Effort::solution) == 0;
  const bool in_time = late.by.count() < 0;
  const bool is_runner_up = ended.takes_runners_up && late.by <= late_window;
  if (!in_time && !is_runner_up) return;

  Effort& effort = effort_of(ended.efforts, late.player);
  effort.taken = std::max(context.answered_at() - *ended.opened_at, Duration{0});
  effort.solution = solution;
  if (in_time) {
    effort.points = points_for(ended.puzzle, *effort.taken, effort.hints);
  } else if (is_new || late.by <= too_soon_to_copy) {
    const double half = winning_points * hint_factor(effort.hints) / 2;
    effort.points = std::max(1, static_cast<int>(std::lround(half)));
  }
  late.points = effort.points;
  late.is_copy = effort.points == 0;
  context.effects.efforts.emplace_back(ended.id, effort);
  const bool wins = in_time && !ended.winner;
  if (wins) ended.winner = late.player;
  if (late.points > 0) award(context, ended.id, {late.player, late.points, wins ? 1 : 0});
}

}  // namespace

void score_late(GameContext& context, const EndedRound& ended, const Right& right) {
  const Actor& actor = *context.actor;
  outcome::Late late{actor.person, ended, lateness(context, ended)};
  const bool has_scored = std::ranges::any_of(ended.efforts, [&](const Effort& effort) {
    return effort.points > 0 && effort.player.id == actor.person.id;
  });
  const bool may_score =
      ended.opened_at && !has_scored && (ended.takes_runners_up || late.by.count() < 0);
  if (may_score && context.records.has_looked_up(actor.person.id, ended.puzzle)) {
    return context.tell(outcome::LookedUp{actor.person, ended.puzzle});
  }
  if (may_score) score(context, stored_round(context.state, ended.id), right, late);
  context.tell(std::move(late));
}

void call_trap_late(GameContext& context, const EndedRound& ended) {
  // It earns nothing, since it risks no fine.
  context.tell(outcome::Late{context.actor->person, ended, lateness(context, ended)});
}

void tell_runners_up(GameContext& context) {
  const auto& ended = context.state.last_round;
  if (!ended || !ended->takes_runners_up) return;
  outcome::RunnersUp runners_up{ended->puzzle};
  std::ranges::copy_if(
      ended->efforts, std::back_inserter(runners_up.efforts),
      [&](const Effort& effort) { return effort.taken && &effort != winning_effort(*ended); });
  std::ranges::stable_sort(runners_up.efforts, {}, &Effort::taken);
  if (!runners_up.efforts.empty()) context.tell(std::move(runners_up));
}

}  // namespace bot24::game
