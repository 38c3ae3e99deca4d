#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "bot/game/period.hpp"
#include "bot/game/venue.hpp"

namespace bot24::wording {

/// Each level's key among a catalogue's words, in the order in which they are offered.
inline constexpr auto level_keys =
    std::to_array<std::pair<std::string_view, game::Level>>({{"level.kids", game::Level::kids},
                                                             {"level.easy", game::Level::easy},
                                                             {"level.medium", game::Level::medium},
                                                             {"level.hard", game::Level::hard},
                                                             {"level.expert", game::Level::expert},
                                                             {"level.any", game::Level::any}});

/// The words that follow `play` to name a mode. A room's usual one has none.
inline constexpr auto mode_keys = std::to_array<std::pair<std::string_view, game::ModeName>>(
    {{"option.all", game::ModeName::find_all},
     {"option.race", game::ModeName::first_wins},
     {"command.practice", game::ModeName::practice}});

inline constexpr auto period_keys = std::to_array<std::pair<std::string_view, game::Period>>(
    {{"option.today", game::Period::today},
     {"option.week", game::Period::week},
     {"option.month", game::Period::month},
     {"option.last_season", game::Period::last_season}});

inline std::string key_of(game::Level level) { return "level." + name_of(level); }

}  // namespace bot24::wording
