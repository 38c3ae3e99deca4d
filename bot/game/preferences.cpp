#include "bot/game/rules.hpp"

#include "bot/game/consent.hpp"
#include "bot/game/daily/subscription.hpp"

namespace bot24::game {

void apply_settings(GameContext& context, Actor& actor, const intent::Set& set) {
  ChatState& state = context.state;
  GroupChoices wanted = choices_of(state);
  ChatSettings& settings = wanted.settings;
  settings.language = set.language.value_or(settings.language);
  settings.level = set.level.value_or(settings.level);
  settings.highest_card = set.highest_card.value_or(settings.highest_card);
  settings.powers = set.powers.value_or(settings.powers);
  settings.traps = set.traps.value_or(settings.traps);
  settings.listen = set.listen.value_or(settings.listen);
  settings.hours = set.hours.value_or(settings.hours);
  settings.admins_start = set.admins_start.value_or(settings.admins_start);
  if (set.pause) settings.pause = set.pause;
  if (set.seconds) settings.seconds = set.seconds;
  settings.zone = set.zone.value_or(settings.zone);
  if (!consent_to(context, actor, wanted)) return;

  if (set.zone) change_zone(context, actor, *set.zone);
  state.settings = settings;
  if (set.level) state.order.level_named = false;
  if (context.chat.group && set.listen == Listen::off) {
    state.round.reset();
    state.match.reset();
  }

  ChatSettings shown = settings;
  shown.seconds = static_cast<int>(round_length(context).count());
  shown.pause = static_cast<int>(pause_length(context).count());
  shown.zone = zone_of(state, context.rules);
  context.tell(outcome::Settings{std::move(shown), set != intent::Set{}});
}

void choose_name(GameContext& context, Actor& actor, const intent::Name& name) {
  if (const auto refusal = context.records.claim_name(actor, name.name)) {
    return context.tell(*refusal);
  }
  Player& record = actor.record;
  record.name_approved = record.name_approved && record.name == name.name;
  record.name = name.name;
  const bool waits = context.rules.names_need_approval && !record.name_approved;
  context.tell(outcome::Named{actor.person, waits});
}

}  // namespace bot24::game
