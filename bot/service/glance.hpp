#pragma once

#include "bot/game/daily_puzzle.hpp"
#include "bot/game/player.hpp"
#include "bot/game/state.hpp"

namespace bot24::service {

/// A chat as it stands, for a platform that draws the game itself.
struct Glance {
  game::ChatState state;
  /// By the chat's own calendar.
  game::DailyPuzzle today;
  game::Player player;
  game::Standing totals;
  /// A group's all-time ranking.
  std::vector<game::Standing> board;
};

}  // namespace bot24::service
