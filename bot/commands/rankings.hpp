#pragma once

#include "bot/commands/turn.hpp"

namespace bot24::commands {

void show_ranking(Turn& turn, const intent::Top& top);
void show_daily_ranking(Turn& turn, const intent::DailyTop& top);

Notice confirm_season(const game::GameContext& game);
/// Where roles are unknown, it takes a second person who is ranked.
void start_season(Turn& turn, const intent::NewSeason& wish);

}  // namespace bot24::commands
