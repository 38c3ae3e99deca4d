#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "bot/game/streak.hpp"

namespace bot24::game {

/// What one player has done with one day's puzzle.
struct DailyEffort {
  Date date;
  int hints = 0;
  bool warned = false;
  bool forfeited = false;
  bool solved = false;

  bool operator==(const DailyEffort&) const = default;
};

/// What the game remembers of a user across a platform's chats. Scores are kept apart.
struct Player {
  std::string name;
  /// Set by the `name` command, so the platform's own no longer replaces it.
  bool name_chosen = false;
  Streak streak;
  std::vector<DailyEffort> daily;
  std::optional<Instant> asked_to_forget_at;

  bool operator==(const Player&) const = default;
};

inline bool has_solved(const Player& player, Date date) {
  const auto effort = std::ranges::find(player.daily, date, &DailyEffort::date);
  return effort != player.daily.end() && effort->solved;
}

/// The entry for a date, added if need be. Those that no zone can still call yesterday go.
template <class Entry>
Entry& entry_for(std::vector<Entry>& entries, Date date) {
  const auto found = std::ranges::find(entries, date, &Entry::date);
  if (found != entries.end()) return *found;
  std::erase_if(entries, [&](const Entry& entry) {
    return std::chrono::abs(date - entry.date) > std::chrono::days{3};
  });
  return entries.emplace_back(Entry{.date = date});
}

}  // namespace bot24::game
