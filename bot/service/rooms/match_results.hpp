#pragma once

#include "bot/game/context.hpp"
#include "bot/store/store.hpp"

namespace bot24::service {

/// From the match's first hand.
inline constexpr std::chrono::days results_lifetime{30};

/// Adds what a turn did in a room to the results of its match. Once that is over, its rows keep
/// their names and points.
void keep_results(store::Transaction& tables, const game::GameContext& room,
                  const game::Effects& effects);

}  // namespace bot24::service
