#include "bot/game/subscription.hpp"

#include <algorithm>

#include "bot/game/daily.hpp"
#include "bot/game/zone.hpp"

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

Date local_today(const Table& table) {
  return local_date(table.now, zone_of(table.state, table.rules));
}

/// Finds the next date to push. If today's time has passed, only a push that was owed goes late.
void plan(Table& table, std::optional<Date> planned_before) {
  ChatState& state = table.state;
  const Date today = local_today(table);
  if (state.last_pushed && *state.last_pushed > today + max_push_lead / 2) state.last_pushed = {};
  Date next = state.last_pushed ? std::max(today, *state.last_pushed + one_day) : today;
  const bool owed = planned_before && *planned_before <= today;
  if (!owed && push_instant(next, state, table.rules) < table.now) next += one_day;
  state.subscription->next_date = next;
}

}  // namespace

void change_zone(Table& table, Actor& actor, const std::string& zone) {
  const Date old_today = local_today(table);
  table.state.settings.zone = zone;
  excuse_skipped_dates(actor.record.streak, old_today, local_today(table));
  if (table.state.subscription) plan(table, table.state.subscription->next_date);
}

void subscribe(Table& table, Actor& actor, const intent::Subscribe& wish) {
  ChatState& state = table.state;
  std::optional<Date> planned_before;
  if (state.subscription) planned_before = state.subscription->next_date;
  if (wish.zone) change_zone(table, actor, *wish.zone);
  if (!state.subscription) state.subscription.emplace();
  if (wish.time_of_day) state.subscription->time_of_day = wish.time_of_day;
  state.subscription->voice = {actor.language, table.chat.thread};
  plan(table, planned_before);

  table.tell(outcome::Subscribed{push_time(state, table.rules), zone_of(state, table.rules),
                                 state.subscription->next_date, local_today(table),
                                 next_push_at(state, table.rules) <= table.now, table.reach});
}

std::optional<Instant> next_push_at(const ChatState& state, const Rules& rules) {
  if (!state.subscription) return std::nullopt;
  return push_instant(state.subscription->next_date, state, rules);
}

void push_daily(Table& table) {
  ChatState& state = table.state;
  if (!state.subscription) return;
  if (next_push_at(state, table.rules) > table.now + max_push_lead) plan(table, table.today.date);

  Date& next = state.subscription->next_date;
  next = std::max(next, table.today.date);
  if (next_push_at(state, table.rules) > table.now) return;
  state.last_pushed = next;
  next += one_day;
  table.tell(daily_post(table.today, table.yesterday, state));
  // A push that may be refused counts as seen only once it is through.
  if (table.reach == Reach::always) mark_daily_shown(table);
}

Instant end_of_day(const Table& table) {
  return local_instant(table.today.date + one_day, 0min, zone_of(table.state, table.rules));
}

}  // namespace bot24::game
