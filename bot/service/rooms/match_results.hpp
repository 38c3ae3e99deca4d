#pragma once

#include "bot/game/context.hpp"
#include "bot/store/store.hpp"
#include "bot/wording/tags.hpp"

namespace bot24::service {

/// From the match's first hand.
inline constexpr std::chrono::days results_lifetime{30};

/// Whoever has it can read the room's results, from any browser.
inline std::string key_to_results(const wording::Tags& tags, const std::string& room) {
  return tags.key_for("\tresults\t" + room);
}

/// Adds what a turn did in a room to the results of its match. Once that is over, its rows keep
/// their names and points.
void keep_results(store::Transaction& tables, const game::GameContext& room,
                  const game::Effects& effects);

}  // namespace bot24::service
