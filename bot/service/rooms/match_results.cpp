#include "bot/service/rooms/match_results.hpp"

#include <algorithm>

namespace bot24::service {

void keep_results(store::Transaction& tables, const game::GameContext& room,
                  const game::Effects& effects) {
  const game::ChatState& state = room.state;
  const std::string& platform = room.chat.platform;
  for (const auto& [round, effort] : effects.efforts)
    tables.results.save(room.chat.id, round, effort);
  const bool has_ended = std::ranges::any_of(effects.outcomes, [](const game::Outcome& outcome) {
    return holds_alternative<game::outcome::MatchOver>(outcome);
  });
  if (!state.match && !has_ended) return;

  const game::Match& match = *state.latest_match();
  const store::MatchId id{room.chat.id, state.rounds_dealt - match.dealt + 1};
  for (const auto& [round, hand] : effects.deals)
    tables.results.add_hand(id, round, hand, room.now);
  if (!effects.deals.empty() || has_ended) tables.results.note_seats(platform, id);
  for (const auto& gain : effects.awards) {
    const auto standing = std::ranges::find(match.standings, gain.player, &game::Standing::player);
    if (standing != match.standings.end()) tables.results.set_points(platform, id, *standing);
  }
}

}  // namespace bot24::service
