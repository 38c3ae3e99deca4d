#pragma once

#include <fmt/format.h>

#include <array>

#include "bot/site/web/lobby.hpp"

/// A visitor's direct chats.
namespace bot24::site::web {

/// Each of Play's games has a chat, so that a look at another keeps its hand. The first is the
/// usual one.
inline constexpr auto tables =
    std::to_array<std::string_view>({"any", "kids", "easy", "medium", "hard", "expert", "practice",
                                     "practice_kids", "review", "review_kids", "shared"});

/// Daily shares it with Chat, so that what one has shown or guards holds in the other.
inline game::Chat talk_chat(const std::string& visitor) {
  return {platform_name, visitor + "/talk"};
}

inline game::Chat play_chat(const std::string& visitor, std::string_view table) {
  if (table.empty() || table == tables.front()) return {platform_name, visitor + "/play"};
  if (std::ranges::count(tables, table) == 0)
    throw std::invalid_argument(fmt::format("table must be one of {}", fmt::join(tables, ", ")));
  return {platform_name, fmt::format("{}/play/{}", visitor, table)};
}

}  // namespace bot24::site::web
