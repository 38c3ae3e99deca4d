#include "bot/game/daily/subscription.hpp"

#include <algorithm>
#include <utility>

#include "bot/game/daily/posts.hpp"

namespace bot24::game {
namespace {

using namespace std::chrono_literals;

Instant push_instant(Date date, const ChatState& state, const Rules& rules) {
  const auto& zone = zone_of(state, rules);
  // Where the clocks skip a date's last hour, its push must still fall on that date.
  return std::min(
      local_instant(date, state.subscription->time_of_day.value_or(rules.daily_time), zone),
      local_instant(date + one_day, 0min, zone) - 1min);
}

bool comes_on(const Subscription& subscription, Date date) {
  return (subscription.weekdays & weekday_of(date)) != 0;
}

}  // namespace

Series pushed_series(const GameContext& context) {
  return context.state.subscription.value_or(Subscription{})
      .series.value_or(context.usual_series());
}

Date next_push_date(const Subscription& subscription) {
  Date date = subscription.next_date;
  for (unsigned passed = 0; passed < days_in_week && !comes_on(subscription, date); ++passed)
    date += one_day;
  return date;
}

Date local_today(const GameContext& context) {
  return local_date(context.now, zone_of(context.state, context.rules));
}

void plan_push(GameContext& context, std::optional<Date> planned_before) {
  ChatState& state = context.state;
  const Date today = local_today(context);
  Date next = state.last_pushed ? std::max(today, *state.last_pushed + one_day) : today;
  const bool owed = planned_before && *planned_before <= today;
  if (!owed && push_instant(next, state, context.rules) < context.now) next += one_day;
  state.subscription->next_date = next;
}

void change_zone(GameContext& context, const std::string& zone) {
  const Date old_today = local_today(context);
  context.state.settings.zone = zone;
  excuse_skipped_dates(context.actor->record.streak, old_today, local_today(context));
  if (context.state.subscription) plan_push(context, context.state.subscription->next_date);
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
  // The timer fires on each date, so that it is never due far ahead.
  const Date date = std::exchange(next, next + one_day);
  if (!comes_on(*state.subscription, date)) return;
  state.last_pushed = date;
  if (!context.gets_pushes()) return;
  const auto post = daily_post(context, pushed_series(context));
  context.tell(post);
  context.effects.push = {state.subscription->voice, context.midnight()};
  // A push that may be refused counts as seen only once it is through.
  if (context.reach != Reach::always) return;
  const bool is_new = !entry_on(state.daily, post.today).shown;
  mark_daily_shown(context, post);
  edit_sheet(context, post.today).only_queued = is_new;
}

}  // namespace bot24::game
