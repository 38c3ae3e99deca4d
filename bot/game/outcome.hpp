#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "bot/game/clue.hpp"
#include "bot/game/daily_puzzle.hpp"
#include "bot/game/judge.hpp"
#include "bot/game/state.hpp"

/// What happened, for `chat` to put into words.
namespace bot24::game::outcome {

struct Solved {
  Puzzle puzzle;
  solver::Solutions solutions;
  std::optional<Level> level;
};

struct Unsolvable {
  Puzzle puzzle;
  std::optional<solver::Expression> with_power;
};

struct Working {
  Puzzle puzzle;
  solver::Expression solution;
};

struct Hinted {
  Puzzle puzzle;
  Clue clue;
  /// The hand is in play, so its solution is not to be offered.
  bool in_play = false;
  bool costs_points = false;
};

/// An expression that answered no hand.
struct Checked {
  std::vector<Fraction> numbers;
  std::optional<Mistake> mistake;
};

struct RoundStarted {
  Round round;
  Order order;
  std::optional<Match> match;
  std::optional<Duration> time_left;
  std::size_t left_to_find = 0;
  /// The round was open already.
  bool again = false;
  /// The chat hears only commands, so a bare answer would go unnoticed.
  bool needs_slash = false;
};

struct Won {
  Person player;
  Puzzle puzzle;
  /// As a formula. Empty when a trap was called.
  std::optional<std::string> solution;
  Duration taken;
  /// Empty on the chat's own hand.
  std::optional<int> points;
  /// Distinct solutions besides this one; when finding all, those still to find.
  std::size_t others = 0;
  bool find_all = false;
};

struct Missed {
  Person player;
  Puzzle puzzle;
  std::variant<Mistake, Unfinished> why;
  /// The next message may go on from these steps.
  bool steps_kept = false;
};

struct FalseClaim {
  Person player;
  Puzzle puzzle;
  bool cost_a_point = false;
};

struct Late {
  Person player;
  EndedRound round;
  Duration by;
};

struct Repeated {
  Person player;
  Puzzle puzzle;
  Person first;
  solver::Expression solution;
};

struct RoundOver {
  enum class Why { timeout, skipped, gave_up, all_found };

  Why why;
  Puzzle puzzle;
  /// One solution, or when finding all, those that nobody found. None for a trap.
  std::vector<solver::Expression> shown;
  std::size_t solutions = 0;
  bool find_all = false;
};

struct Standings {
  Match match;
  /// The next hand comes once someone speaks.
  bool waits = false;
};

struct MatchOver {
  enum class Why { finished, stopped, abandoned };

  Why why;
  Match match;
  Order order;
};

struct Leaderboard {
  bool this_week = false;
  std::vector<Standing> entries;
  /// Whoever asked will not be listed until they choose a name.
  bool needs_name = false;
};

struct Record {
  Standing totals;
  int streak = 0;
  int best_streak = 0;
};

struct DailyShown {
  DailyPuzzle today;
  DailyPuzzle yesterday;
  solver::Expression yesterdays_solution;
  /// In a group: who was first.
  std::optional<Person> yesterdays_solver;
  std::optional<Person> solver;
  /// In a direct chat.
  bool solved = false;
  bool subscribed = false;
};

struct DailySolved {
  Person player;
  DailyPuzzle puzzle;
  int streak = 0;
  int best_streak = 0;
  int hints = 0;
};

/// A right answer to a daily puzzle that earns nothing.
struct DailyClosed {
  enum class Why { solved_already, forfeited, taken };

  Why why;
  Person player;
  DailyPuzzle puzzle;
  std::optional<Person> solver;
};

struct Subscribed {
  std::chrono::minutes time_of_day;
  std::string zone;
  Date first;
  Date today;
  bool due_now = false;
  Reach reach = Reach::never;
};

struct Unsubscribed {
  bool was_subscribed = false;
};

/// With the service's defaults filled in.
struct Settings {
  ChatSettings values;
  bool changed = false;
};

struct Named {
  std::string name;
};

struct Forgotten {};

struct Room {
  std::string url;
};

struct Withheld {
  enum class Why { round_open, daily_in_group, daily_warning, daily_as_own_hand };

  Why why;
  /// As it was asked for, and the hand in play that it would give away.
  Puzzle asked;
  Puzzle in_play;
};

enum class Notice {
  no_round,
  no_hand,
  admins_only,
  second_skip_needed,
  second_stop_needed,
  confirm_forget,
  daily_forfeited,
  no_rooms,
  rooms_full,
};

}  // namespace bot24::game::outcome

namespace bot24::game {

using Outcome =
    std::variant<outcome::Solved, outcome::Unsolvable, outcome::Working, outcome::Hinted,
                 outcome::Checked, outcome::RoundStarted, outcome::Won, outcome::Missed,
                 outcome::FalseClaim, outcome::Late, outcome::Repeated, outcome::RoundOver,
                 outcome::Standings, outcome::MatchOver, outcome::Leaderboard, outcome::Record,
                 outcome::DailyShown, outcome::DailySolved, outcome::DailyClosed,
                 outcome::Subscribed, outcome::Unsubscribed, outcome::Settings, outcome::Named,
                 outcome::Forgotten, outcome::Room, outcome::Withheld, outcome::Notice>;

}  // namespace bot24::game
