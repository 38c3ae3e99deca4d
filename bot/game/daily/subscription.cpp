#include "bot/game/daily/subscription.hpp"

#include <algorithm>

#include "bot/game/consent.hpp"
#include "bot/game/daily/daily.hpp"
#include "bot/game/daily/zone.hpp"

namespace bot24::game {
namespace {

using namespace std::chrono_literals;

std::chrono::minutes push_time(const ChatState& state, const Rules& rules) {
  return state.subscription->time_of_day.value_or(rules.daily_time);
}

Instant push_instant(Date date, const ChatState& state, const Rules& rules) {
  const auto& zone = zone_of(state, rules);
  // Where the clocks skip a date's last hour, its push must still fall on that date.
  return std::min(local_instant(date, push_time(state, rules), zone),
                  local_instant(date + one_day, 0min, zone) - 1min);
}

Date local_today(const GameContext& context) {
  return local_date(context.now, zone_of(context.state, context.rules));
}

}  // namespace

void plan_push(GameContext& context, std::optional<Date> planned_before) {
  ChatState& state = context.state;
  const Date today = local_today(context);
  Date next = state.last_pushed ? std::max(today, *state.last_pushed + one_day) : today;
  const bool owed = planned_before && *planned_before <= today;
  if (!owed && push_instant(next, state, context.rules) < context.now) next += one_day;
  state.subscription->next_date = next;
}

void change_zone(GameContext& context, Actor& actor, const std::string& zone) {
  const Date old_today = local_today(context);
  context.state.settings.zone = zone;
  excuse_skipped_dates(actor.record.streak, old_today, local_today(context));
  if (context.state.subscription) plan_push(context, context.state.subscription->next_date);
}

void subscribe(GameContext& context, Actor& actor, const intent::Subscribe& wish) {
  ChatState& state = context.state;
  GroupChoices wanted = choices_of(state);
  wanted.subscribed = true;
  if (wish.time_of_day) wanted.push_time = wish.time_of_day;
  wanted.settings.zone = wish.zone.value_or(wanted.settings.zone);
  // A bystander's bare `subscribe` must not change the language of someone else's.
  const bool keeps_voice =
      context.chat.group && actor.role == Role::unknown && wanted == choices_of(state);
  if (!consent_to(context, actor, wanted)) return;

  std::optional<Date> planned_before;
  if (state.subscription) planned_before = state.subscription->next_date;
  if (wish.zone) change_zone(context, actor, *wish.zone);
  if (!state.subscription) state.subscription.emplace();
  state.subscription->time_of_day = wanted.push_time;
  if (!keeps_voice) state.subscription->voice = actor.voice;
  plan_push(context, planned_before);

  context.tell(outcome::Subscribed{
      push_time(state, context.rules), zone_of(state, context.rules), state.subscription->next_date,
      local_today(context), next_push_at(state, context.rules) <= context.now, context.reach});
}

void unsubscribe(GameContext& context, const Actor& actor) {
  const GroupChoices wanted{context.state.settings};
  if (!consent_to(context, actor, wanted, outcome::Notice::second_unsubscribe_needed)) return;
  context.tell(outcome::Unsubscribed{context.state.subscription.has_value(), context.reach});
  context.state.subscription.reset();
}

std::optional<Instant> next_push_at(const ChatState& state, const Rules& rules) {
  if (!state.subscription) return std::nullopt;
  return push_instant(state.subscription->next_date, state, rules);
}

void push_daily(GameContext& context) {
  ChatState& state = context.state;
  if (!state.subscription) return;
  Date& next = state.subscription->next_date;
  next = std::max(next, context.today);
  if (next_push_at(state, context.rules) > context.now) return;
  state.last_pushed = next;
  next += one_day;
  if (!context.gets_pushes()) return;
  const auto post = daily_post(context);
  context.tell(post);
  const Instant midnight =
      local_instant(context.today + one_day, 0min, zone_of(state, context.rules));
  context.effects.push = {state.subscription->voice, midnight};
  context.effects.topic = {Topic::Kind::daily, number_of_daily(context.today)};
  // A push that may be refused counts as seen only once it is through.
  if (context.reach != Reach::always) return;
  const bool is_new = !entry_on(state.daily, context.today).shown;
  mark_daily_shown(context, post);
  edit_sheet(context, context.todays_puzzle()).only_queued = is_new;
}

}  // namespace bot24::game
