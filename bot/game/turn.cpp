#include "bot/game/turn.hpp"

#include <algorithm>
#include <utility>

#include "bot/game/daily/daily.hpp"
#include "bot/game/daily/subscription.hpp"
#include "bot/game/rules.hpp"

namespace bot24::game {
namespace {

void play(GameContext& context, const event::Move& move) {
  Actor actor = move.actor;
  Player& record = actor.record;
  if (move.date_left_behind)
    excuse_skipped_dates(record.streak, *move.date_left_behind, context.today);
  if (!std::holds_alternative<intent::Forget>(move.intent)) record.asked_to_forget_at.reset();

  context.mover = &record;
  make_move(context, actor, move);
  context.mover = nullptr;

  auto& changes = context.effects.players;
  const bool is_forgotten = std::ranges::count(changes, actor.person.id, &PlayerChange::id) > 0;
  if (record != move.actor.record && !is_forgotten) {
    changes.push_back({actor.person.id, std::move(record)});
  }
}

void play(GameContext& context, const event::Delivered& delivered) {
  using How = event::Delivered::How;
  ChatState& state = context.state;
  const auto [kind, subject] = delivered.topic;
  // A hand that will never arrive gets its clock too, so that its round ends.
  if (kind == Topic::Kind::deal && state.round && state.round->id == subject) {
    start_clock(*state.round, delivered.at);
  }
  if (delivered.how == How::refused) return;
  if (kind == Topic::Kind::daily && is_worth_sending(context, delivered.topic)) {
    mark_daily_shown(context, daily_post(context));
  }
  if (kind == Topic::Kind::timeout && state.last_round && state.last_round->id == subject) {
    state.last_round->unseen = false;
    if (delivered.how == How::with_a_reply) resume_match(context);
  }
}

void play(GameContext& context, event::Deadline) { pass_deadline(context); }
void play(GameContext& context, event::DailyTime) { push_daily(context); }
void play(GameContext& context, const event::Forgotten& who) { forget(context, who.user); }

void play(GameContext& context, const event::Barred& who) {
  set_barred(context.state, who.user, !who.is_lifted);
}

void play(GameContext& context, const event::RollCall& call) {
  if (have_all_answered(context.state, call.players))
    end_without_winner(context, outcome::RoundOver::Why::all_answered);
}

void play(GameContext& context, event::Left) {
  context.state.subscription.reset();
  context.state.round.reset();
  context.state.match.reset();
}

template <class... Kinds>
bool is_one_of(const Outcome& outcome) {
  return (holds_alternative<Kinds>(outcome) || ...);
}

/// For a message whose rule named no topic.
Topic topic_of(const std::vector<Outcome>& outcomes) {
  using namespace outcome;
  for (const auto& told : outcomes) {
    if (is_one_of<Won, RoundOver, MatchOver, DailySolved>(told)) return {Topic::Kind::result};
    if (is_one_of<Late, Repeated, DailyClosed, LookedUp>(told)) return {Topic::Kind::runner_up};
    if (const auto* ranking = get_if<Leaderboard>(&told)) {
      return {Topic::Kind::ranking, static_cast<std::int64_t>(ranking->period)};
    }
  }
  return {};
}

}  // namespace

Effects take_turn(GameContext& context, const Event& event) {
  clamp_timers(context);
  std::visit([&](const auto& what) { play(context, what); }, event);
  Effects effects = std::exchange(context.effects, {});
  if (effects.topic.kind == Topic::Kind::reply) effects.topic = topic_of(effects.outcomes);
  return effects;
}

bool is_worth_sending(const GameContext& context, const Topic& topic) {
  if (topic.kind != Topic::Kind::daily) return true;
  const DailySheet sheet = entry_on(context.state.daily, context.today);
  // A push from before SQLite format 3 has no subject, and expires with its date.
  return (topic.subject == number_of_daily(context.today) || topic.subject == 0) &&
         (!sheet.shown || sheet.only_queued);
}

bool awaits_delivery(const Topic& topic, Reach reach) {
  // Where pushes always arrive, all but a deal count as seen once they are queued.
  const bool is_push = topic.kind == Topic::Kind::timeout || topic.kind == Topic::Kind::daily;
  return topic.kind == Topic::Kind::deal || (is_push && reach != Reach::always);
}

}  // namespace bot24::game
