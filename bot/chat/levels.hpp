#pragma once

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "bot/game/basics.hpp"

namespace bot24::chat {

/// Each level's key among a catalogue's words, in the order in which they are offered.
inline constexpr auto level_keys =
    std::to_array<std::pair<std::string_view, game::Level>>({{"level.kids", game::Level::kids},
                                                             {"level.easy", game::Level::easy},
                                                             {"level.medium", game::Level::medium},
                                                             {"level.hard", game::Level::hard},
                                                             {"level.any", game::Level::any}});

inline std::string_view key_of(game::Level level) {
  return std::ranges::find(level_keys, level, [](const auto& key) { return key.second; })->first;
}

/// As `hard`.
inline std::string_view name_of(game::Level level) {
  const std::string_view key = key_of(level);
  return key.substr(key.find('.') + 1);
}

}  // namespace bot24::chat
