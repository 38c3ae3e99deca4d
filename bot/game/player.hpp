#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "bot/game/daily/streak.hpp"
#include "bot/game/practice/practice.hpp"

namespace bot24::game {

/// What one player has done with one day's puzzle.
struct DailyEffort {
  Date date;
  int hints = 0;
  bool warned = false;
  bool forfeited = false;
  bool solved = false;
  bool looked_up = false;
  std::optional<Instant> seen_at;
  /// From then to their answer, if that is ranked.
  std::optional<Duration> taken;
  std::string unknown;

  bool operator==(const DailyEffort&) const = default;
};

/// What the game remembers of a user across a platform's chats. Scores are kept apart.
struct Player {
  std::string name;
  /// Set by the `name` command, so the platform's own no longer replaces it.
  bool name_chosen = false;
  /// The owner has approved that chosen name.
  bool name_approved = false;
  /// The platform's own name for one who has chosen another, for while that may not be shown.
  std::string nickname;
  /// The keys of those of their names that the owner has hidden.
  std::vector<std::string> hidden_names;
  Streak streak;
  std::vector<DailyEffort> daily;
  std::optional<Instant> asked_to_forget_at;
  Practice practice;
  std::string unknown;

  bool operator==(const Player&) const = default;
};

/// The name that the platform gives them, if it gives one.
inline void note_nickname(Player& player, const std::string& nickname) {
  if (!nickname.empty()) (player.name_chosen ? player.nickname : player.name) = nickname;
}

/// The entry for a date, or an empty one.
template <class Entry>
Entry entry_on(const std::vector<Entry>& entries, Date date) {
  const auto found = std::ranges::find(entries, date, &Entry::date);
  return found == entries.end() ? Entry{.date = date} : *found;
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
