#include "bot/game/preferences.hpp"

#include "bot/game/dealing.hpp"
#include "bot/game/subscription.hpp"

namespace bot24::game {

void apply_settings(Table& table, Actor& actor, const intent::Set& set) {
  ChatState& state = table.state;
  ChatSettings& settings = state.settings;
  settings.language = set.language.value_or(settings.language);
  settings.level = set.level.value_or(settings.level);
  settings.highest_card = set.highest_card.value_or(settings.highest_card);
  settings.powers = set.powers.value_or(settings.powers);
  settings.traps = set.traps.value_or(settings.traps);
  settings.listen = set.listen.value_or(settings.listen);
  if (set.seconds) settings.seconds = set.seconds;
  if (set.level) state.order.level_named = false;
  if (table.chat.group && set.listen == Listen::off) {
    state.round.reset();
    state.match.reset();
  }
  if (set.zone) change_zone(table, actor, *set.zone);

  ChatSettings shown = settings;
  shown.seconds = static_cast<int>(round_length(table).count());
  shown.zone = zone_of(state, table.rules);
  table.tell(outcome::Settings{std::move(shown), set != intent::Set{}});
}

}  // namespace bot24::game
