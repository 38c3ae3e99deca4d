#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "bot/game/daily/daily_puzzle.hpp"
#include "bot/game/daily/streak.hpp"
#include "bot/game/practice/practice.hpp"
#include "bot/game/work.hpp"

namespace bot24::game {

/// How someone solved a daily puzzle on its day. A receipt vouches for this.
struct Solve {
  Date date;
  int hints = 0;
  /// From when they first saw the puzzle.
  Duration taken{};
  /// Its place in the solver's list.
  std::optional<int> solution;
  Instant at;
  /// One of their groups had seen that solution.
  bool is_copy = false;
};
BOOST_DESCRIBE_STRUCT(Solve, (), (date, hints, taken, solution, at, is_copy))

/// What one player has done with one day's puzzle.
struct DailyEffort {
  Date date;
  int hints = 0;
  bool warned = false;
  bool forfeited = false;
  bool solved = false;
  bool looked_up = false;
  std::optional<Instant> seen_at;
  /// Set if it has earned points, and so counts in their leagues.
  std::optional<Solve> solve;
  HintPlace hinted;
  Series series = Series::main;
  /// For a group that cannot tell who this player is.
  std::string receipt;

  bool is_open() const { return !solved && !forfeited; }
};
BOOST_DESCRIBE_STRUCT(DailyEffort, (),
                      (date, hints, warned, forfeited, solved, looked_up, seen_at, solve, hinted,
                       series, receipt))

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

/// Which daily puzzle an entry is for. A date alone stands for its main one.
struct DailyKey {
  DailyKey(Date day, Series of = Series::main) : date(day), series(of) {}  // NOLINT(*explicit*)
  DailyKey(const DailyPuzzle& puzzle)
      : DailyKey(puzzle.date, puzzle.series) {}  // NOLINT(*explicit*)

  bool operator()(const auto& entry) const { return entry.date == date && entry.series == series; }

  Date date;
  Series series;
};

/// The entry for a puzzle, or an empty one.
template <class Entry>
Entry entry_on(const std::vector<Entry>& entries, DailyKey key) {
  const auto found = std::ranges::find_if(entries, key);
  return found == entries.end() ? Entry{.date = key.date, .series = key.series} : *found;
}

/// The entry for a puzzle, added if need be. The first of its series to be added goes first,
/// whatever its date, so that a wrong clock takes neither today's nor yesterday's away.
template <class Entry>
Entry& entry_for(std::vector<Entry>& entries, DailyKey key) {
  constexpr int max_entries = 5;
  const auto found = std::ranges::find_if(entries, key);
  if (found != entries.end()) return *found;
  if (std::ranges::count(entries, key.series, &Entry::series) >= max_entries)
    entries.erase(std::ranges::find(entries, key.series, &Entry::series));
  return entries.emplace_back(Entry{.date = key.date, .series = key.series});
}

}  // namespace bot24::game
