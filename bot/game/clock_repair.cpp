#include "bot/game/rules.hpp"

#include <algorithm>
#include <utility>

#include "bot/game/daily/subscription.hpp"
#include "bot/game/daily/zone.hpp"
#include "bot/game/hands_in_play.hpp"

namespace bot24::game {

void repair_clock(GameContext& context) {
  ChatState& state = context.state;
  const Instant now = context.now;
  if (auto& round = state.round) {
    const Duration ahead = std::max(round->opened_at - now, Duration{0});
    const Instant latest = now + std::chrono::seconds{intent::max_round_seconds};
    round->opened_at -= ahead;
    if (round->deadline) round->deadline = std::min(*round->deadline - ahead, latest);
    if (round->hinted_at > now) round->hinted_at = now;
  }
  if (state.match &&
      state.match->resumes_at > now + std::chrono::seconds{intent::max_pause_seconds}) {
    state.match->resumes_at = now;
  }
  for (auto* repeats : {&state.skips, &state.season_requests}) {
    if (*repeats && (*repeats)->at > now + late_window) repeats->reset();
  }
  if (state.last_round && state.last_round->at > now + late_window) {
    state.last_round.reset();
    state.earlier_rounds.clear();
  }
  if (state.last_pushed > context.today + max_date_lead) state.last_pushed.reset();
  if (next_push_at(state, context.rules) > now + max_timer_lead) {
    plan_push(context, context.today);
  }
}

void repair_clock(Player& player, Instant now, Date today) {
  Streak& streak = player.streak;
  if (streak.latest.last > today + max_date_lead) streak.latest = std::exchange(streak.before, {});
  if (streak.excused_until > today + max_date_lead) streak.excused_until = {};
  std::erase_if(streak.frozen, [&](Date frozen) { return frozen > today + max_date_lead; });
  for (auto& missed : player.practice.missed) {
    if (missed.due > today + std::chrono::weeks{1}) missed.due = today;
  }
  if (player.asked_to_forget_at > now + late_window) player.asked_to_forget_at.reset();
}

}  // namespace bot24::game
