#include "bot/commands/subscription.hpp"

#include "bot/commands/consent.hpp"
#include "bot/game/daily/subscription.hpp"

namespace bot24::commands {
namespace {

using game::Reach;

std::string_view key_for_first_push(const game::GameContext& game) {
  if (game::next_push_at(game.state, game.rules) <= game.now) return "subscription.first_now";
  const auto days_ahead = (game.state.subscription->next_date - game::local_today(game)).count();
  if (days_ahead == 0) return "subscription.first_today";
  return days_ahead == 1 ? "subscription.first_tomorrow" : "subscription.first_later";
}

}  // namespace

void subscribe(Turn& turn, const intent::Subscribe& wish) {
  game::GameContext& game = turn.game;
  auto& subscription = game.state.subscription;
  game::GroupChoices wanted = choices_of(game.state);
  wanted.subscribed = true;
  if (wish.time_of_day) wanted.push_time = wish.time_of_day;
  wanted.settings.zone = wish.zone.value_or(wanted.settings.zone);
  // A bystander's bare `subscribe` must not change the language of someone else's.
  const bool keeps_voice = game.venue.has_members && turn.actor().role == game::Role::unknown &&
                           wanted == choices_of(game.state);
  if (!consent_to(game, wanted)) return;

  const auto planned_before = subscription ? std::optional(subscription->next_date) : std::nullopt;
  if (wish.zone) game::change_zone(game, *wish.zone);
  if (!subscription) subscription.emplace();
  subscription->time_of_day = wanted.push_time;
  if (!keeps_voice) subscription->voice = turn.actor().voice;
  game::plan_push(game, planned_before);

  const ReplyWriter writer = turn.writer();
  const wording::Arguments plan{
      {"time", game::iso_time(wanted.push_time.value_or(game.rules.daily_time))},
      {"zone", writer.zone(game::zone_of(game.state, game.rules))},
      {"date", game::iso_date(subscription->next_date)}};
  std::vector lines{writer.say("subscription.made", plan),
                    writer.say(key_for_first_push(game), plan)};
  if (game.reach == Reach::never) lines.push_back(writer.say("subscription.no_push"));
  if (game.reach == Reach::sometimes) lines.push_back(writer.say("subscription.limited_push"));
  turn.reply = writer.reply(Kind::subscribed, lines,
                            {writer.suggest("daily"), writer.suggest("unsubscribe")});
  turn.reply->time = plan.front().second;
}

void unsubscribe(Turn& turn, const intent::Unsubscribe& /*wish*/) {
  game::GameContext& game = turn.game;
  if (!consent_to(game, {game.state.settings}, {"notice.second_unsubscribe", {"unsubscribe"}}))
    return;
  const ReplyWriter writer = turn.writer();
  turn.reply = writer.reply(
      Kind::unsubscribed,
      {writer.say(game.state.subscription ? "subscription.ended" : "subscription.none")},
      {writer.suggest(game.reach == Reach::never ? "daily" : "subscribe")});
  game.state.subscription.reset();
}

}  // namespace bot24::commands
