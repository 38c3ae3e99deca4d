#include "bot/commands/subscription.hpp"

#include "bot/commands/consent.hpp"
#include "bot/game/daily/subscription.hpp"
#include "bot/wording/weekdays.hpp"

namespace bot24::commands {
namespace {

using game::Reach;

std::string_view key_for_first_push(const game::GameContext& game, game::Date first) {
  const auto days_ahead = (first - game::local_today(game)).count();
  if (days_ahead > 0)
    return days_ahead == 1 ? "subscription.first_tomorrow" : "subscription.first_later";
  return game::next_push_at(game.state, game.rules) <= game.now ? "subscription.first_now"
                                                                : "subscription.first_today";
}

Reply subscribed(const ReplyWriter& writer, const game::GameContext& game) {
  const game::Subscription& subscription = game.state.subscription.value();
  const game::Date first = game::next_push_date(subscription);
  const wording::Arguments plan{
      {"time", game::iso_time(subscription.time_of_day.value_or(game.rules.daily_time))},
      {"zone", writer.zone(game::zone_of(game.state, game.rules))},
      {"days", wording::days_text(writer, subscription.weekdays)},
      {"date", game::iso_date(first)}};
  const bool is_for_kids = game::pushed_series(game) == game::Series::kids;
  std::vector lines{
      writer.say(is_for_kids ? "subscription.made_for_kids" : "subscription.made", plan),
      writer.say(key_for_first_push(game, first), plan)};
  if (game.reach == Reach::never) lines.push_back(writer.say("subscription.no_push"));
  if (game.reach == Reach::sometimes) lines.push_back(writer.say("subscription.limited_push"));
  Reply reply =
      writer.reply(Kind::subscribed, lines,
                   {writer.suggest("daily", is_for_kids ? writer.level(game::Level::kids) : ""),
                    writer.suggest("unsubscribe")});
  reply.time = plan.front().second;
  reply.weekdays = wording::day_numbers(subscription.weekdays);
  return reply;
}

}  // namespace

void subscribe(Turn& turn, const intent::Subscribe& wish) {
  game::GameContext& game = turn.game;
  auto& subscription = game.state.subscription;
  game::GroupChoices wanted = choices_of(game.state);
  wanted.subscribed = true;
  if (wish.time_of_day) wanted.push_time = wish.time_of_day;
  if (wish.series) wanted.push_series = wish.series;
  const game::Weekdays kept = wish.adds_days && subscription ? wanted.push_days : 0;
  wanted.push_days = wish.weekdays.value_or(wanted.push_days) | kept;
  wanted.settings.zone = wish.zone.value_or(wanted.settings.zone);
  // A bystander's bare `subscribe` must not change the language of someone else's.
  const bool keeps_voice = game.venue.has_members && turn.actor().role == game::Role::unknown &&
                           wanted == choices_of(game.state);
  if (!consent_to(game, wanted)) return;

  const auto planned_before =
      subscription ? std::optional(game::next_push_date(*subscription)) : std::nullopt;
  if (wish.zone) game::change_zone(game, *wish.zone);
  if (!subscription) subscription.emplace();
  subscription->time_of_day = wanted.push_time;
  subscription->weekdays = wanted.push_days;
  subscription->series = wanted.push_series;
  if (!keeps_voice) subscription->voice = turn.actor().voice;
  game::plan_push(game, planned_before);
  turn.reply = subscribed(turn.writer(), game);
}

void unsubscribe(Turn& turn, const intent::Unsubscribe& wish) {
  game::GameContext& game = turn.game;
  const auto& subscription = game.state.subscription;
  if (const auto kept = subscription ? subscription->weekdays & ~wish.weekdays : 0; kept != 0)
    return subscribe(turn, {.weekdays = kept});
  if (!consent_to(game, {game.state.settings}, {"notice.second_unsubscribe", {"unsubscribe"}}))
    return;
  const ReplyWriter writer = turn.writer();
  turn.reply = writer.reply(Kind::unsubscribed,
                            {writer.say(subscription ? "subscription.ended" : "subscription.none")},
                            {writer.suggest(game.reach == Reach::never ? "daily" : "subscribe")});
  game.state.subscription.reset();
}

}  // namespace bot24::commands
