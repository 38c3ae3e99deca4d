#pragma once

#include "bot/game/context.hpp"

/// Showing the daily puzzle in a chat.
namespace bot24::game {

inline bool is_old(const GameContext& context, const DailyPuzzle& puzzle) {
  return puzzle.date < context.yesterday();
}

/// The chat's sheet for a puzzle, added if need be.
DailySheet& edit_sheet(GameContext& context, const DailyPuzzle& puzzle);

/// Today's puzzle as the chat would be shown it, with yesterday's solution unless that would spoil
/// it.
outcome::DailyShown daily_post(const GameContext& context, Series series);

/// Notes that the chat has now seen that post.
void mark_daily_shown(GameContext& context, const outcome::DailyShown& post);

void show_daily(GameContext& context, const intent::Daily& wish);

}  // namespace bot24::game
