#pragma once

#include <optional>
#include <string>
#include <variant>

#include "bot/game/exercise.hpp"
#include "bot/game/judge/attempt.hpp"
#include "bot/game/period.hpp"
#include "bot/game/state.hpp"

/// What a person wants. Every puzzle here is sorted and within the solver's limits.
namespace bot24::game::intent {

/// Stands for the place of a list's last solution.
inline constexpr int last_solution = -1;
inline constexpr int ranking_length = 10;
inline constexpr int max_match_rounds = 50;
inline constexpr int usual_worksheet_hands = 20;
inline constexpr int max_worksheet_hands = 100;
inline constexpr int min_round_seconds = 10;
inline constexpr int max_round_seconds = 3600;
inline constexpr int max_pause_seconds = 300;

struct Solve {
  Exercise exercise;
  /// So many of its solutions were listed already, and the others are wanted.
  std::size_t listed = 0;
};

/// One solution for each, of at most four numbers.
struct SolveEach {
  std::vector<Exercise> exercises;
};

struct Steps {
  std::optional<Exercise> exercise;
  /// Its place in the list, from 1.
  int solution = 1;
};

struct Hint {
  std::optional<Exercise> exercise;
  /// Which hint, from 1: `hint 3 3 8 8 #2`.
  int level = 1;
};

struct Answer {
  Attempt attempt;
  /// As it was typed.
  std::string text;
  /// The true steps sent so far and this message, read as one answer.
  std::optional<Attempt> continued;
  /// The hand that its sender last asked about.
  std::optional<Exercise> remembered;
  /// Whether its steps on that hand are remembered too.
  bool keeps_steps = false;
  /// Those that a page has sent along. They stand in for the ones that the round remembers.
  std::optional<std::string> earlier_steps;
};

/// Takes back the last step of an answer.
struct Undo {
  bool had_steps = false;
  /// The steps that are left, as they were typed and as one answer.
  std::string steps;
  std::optional<Attempt> attempt;
  /// The hand that they were about, unless it is the open round's.
  std::optional<Puzzle> remembered;
};

struct Play {
  std::optional<Level> level;
  int rounds = 1;
  /// Empty for the chat's usual one.
  std::optional<ModeName> mode;
  /// Always four numbers.
  std::optional<Puzzle> own_hand;
  /// "An easier one": in a direct chat, the open round gives way to it.
  bool instead = false;
  int target = usual_target;
};

/// Another hand like the last.
struct Next {};
struct Impossible {};

struct Skip {
  /// "answer" and the like, which also make sense when no round is open.
  bool asks_for_answer = false;
  /// "I can't do it", which in a direct chat gets the hints first.
  bool is_stuck = false;
};

struct Stop {};

struct Top {
  Period period = Period::all_time;
};

struct NewSeason {
  bool confirmed = false;
};

struct Stats {};

/// With no field set, today's puzzle.
struct Daily {
  std::optional<Date> date;
  std::chrono::days days_ago{};
  std::optional<std::chrono::month_day> day_of_year;
};

/// Today's solvers.
struct DailyTop {};

struct Worksheet {
  std::optional<Level> level;
  int hands = usual_worksheet_hands;
};

struct Subscribe {
  std::optional<std::chrono::minutes> time_of_day;
  /// A name that `canonical_zone` gave.
  std::optional<std::string> zone;
};

struct Unsubscribe {};
struct Room {};

/// Changes the settings that are given; with none, shows them.
struct Set {
  std::optional<std::string> language;
  std::optional<Level> level;
  /// 0 turns the clock off.
  std::optional<int> seconds;
  std::optional<int> highest_card;
  std::optional<bool> powers;
  std::optional<bool> traps;
  std::optional<std::string> zone;
  std::optional<Listen> listen;
  std::optional<int> pause;
  std::optional<Hours> hours;
  std::optional<bool> admins_start;

  bool operator==(const Set&) const = default;
};

struct Name {
  std::string name;
};

struct Forget {
  bool confirmed = false;
};

}  // namespace bot24::game::intent

namespace bot24::game {

using Intent =
    std::variant<intent::Solve, intent::SolveEach, intent::Steps, intent::Hint, intent::Answer,
                 intent::Play, intent::Next, intent::Impossible, intent::Skip, intent::Stop,
                 intent::Top, intent::Stats, intent::Daily, intent::Subscribe, intent::Unsubscribe,
                 intent::Room, intent::Set, intent::Name, intent::Forget, intent::NewSeason,
                 intent::Undo, intent::DailyTop, intent::Worksheet>;

inline bool is_answer(const Intent& wanted) {
  return std::holds_alternative<intent::Answer>(wanted) ||
         std::holds_alternative<intent::Impossible>(wanted);
}

/// Whether its rule leaves the chat as it is, so that it need not wait for the store's writer.
inline bool only_reads(const Intent& wanted) {
  return std::holds_alternative<intent::Top>(wanted) ||
         std::holds_alternative<intent::DailyTop>(wanted) ||
         std::holds_alternative<intent::Stats>(wanted) ||
         std::holds_alternative<intent::Worksheet>(wanted);
}

}  // namespace bot24::game
