#include "bot/game/timers.hpp"

#include <algorithm>

#include "bot/game/daily/league.hpp"
#include "bot/game/daily/subscription.hpp"
#include "bot/game/turn.hpp"

namespace bot24::game {

void clamp_timers(GameContext& context) {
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
  if (state.match && state.match->held_at > now) state.match->held_at = now;
  if (auto& news = state.league_news)
    news->due_at = std::min(news->due_at, now + league_news_delay);
  if (state.skips && state.skips->at > now + late_window) state.skips.reset();
  if (state.last_round && state.last_round->at > now + late_window) {
    state.last_round.reset();
    state.earlier_rounds.clear();
  }
  if (state.last_pushed > context.today + max_date_lead) state.last_pushed.reset();
  if (next_push_at(state, context.rules) > now + max_timer_lead) {
    plan_push(context, context.today);
  }
}

}  // namespace bot24::game
