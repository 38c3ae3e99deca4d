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
  /// From `seen_at` to their answer, if that is ranked.
  std::optional<Duration> taken;
};
BOOST_DESCRIBE_STRUCT(DailyEffort, (),
                      (date, hints, warned, forfeited, solved, looked_up, seen_at, taken))

/// The question "are you sure?", which only the player's next move can answer.
struct Confirmation {
  std::string command;
  std::string chat;
  Instant asked_at;
};
BOOST_DESCRIBE_STRUCT(Confirmation, (), (command, chat, asked_at))

/// What the game remembers of a user across a platform's chats. Scores are kept apart.
struct Player {
  /// The one that they chose with `name`, if any. Each chat keeps its own nickname for them.
  std::string name;
  /// The owner has approved that name.
  bool name_approved = false;
  /// The keys of this player's names that the owner has hidden.
  std::vector<std::string> hidden_names;
  Streak streak;
  std::vector<DailyEffort> daily;
  std::optional<Confirmation> confirmation;
  Practice practice;
};
BOOST_DESCRIBE_STRUCT(Player, (),
                      (name, name_approved, hidden_names, streak, daily, confirmation, practice))

/// The entry for a date, or an empty one.
template <class Entry>
Entry entry_on(const std::vector<Entry>& entries, Date date) {
  const auto found = std::ranges::find(entries, date, &Entry::date);
  return found == entries.end() ? Entry{.date = date} : *found;
}

/// The entry for a date, added if need be. The first to be added goes first, whatever its date,
/// so that a wrong clock takes neither today's nor yesterday's away.
template <class Entry>
Entry& entry_for(std::vector<Entry>& entries, Date date) {
  constexpr std::size_t max_entries = 5;
  const auto found = std::ranges::find(entries, date, &Entry::date);
  if (found != entries.end()) return *found;
  if (entries.size() >= max_entries) entries.erase(entries.begin());
  return entries.emplace_back(Entry{.date = date});
}

}  // namespace bot24::game
