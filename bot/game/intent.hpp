#pragma once

#include <optional>
#include <string>
#include <variant>

#include "bot/game/attempt.hpp"
#include "bot/game/basics.hpp"

/// What a person wants. Every puzzle here is sorted and within the solver's limits.
namespace bot24::game::intent {

inline constexpr int max_match_rounds = 20;
inline constexpr int min_round_seconds = 10;
inline constexpr int max_round_seconds = 3600;

struct Solve {
  Puzzle puzzle;
};

struct Steps {
  std::optional<Puzzle> puzzle;
};

struct Hint {
  std::optional<Puzzle> puzzle;
  /// Which hint, from 1: `hint 3 3 8 8 #2`.
  int level = 1;
};

struct Answer {
  Attempt attempt;
  /// As it was typed.
  std::string text;
  /// The round's `steps_so_far` and this message, read as one answer.
  std::optional<Attempt> continued;
};

struct Play {
  std::optional<Level> level;
  int rounds = 1;
  bool find_all = false;
  /// Always four numbers.
  std::optional<Puzzle> own_hand;
};

/// Another hand like the last.
struct Next {};
struct Impossible {};

struct Skip {
  /// "answer" and the like, which also make sense when no round is open.
  bool asks_for_answer = false;
};

struct Stop {};

struct Top {
  bool this_week = false;
};

struct Stats {};
struct Daily {};

struct Subscribe {
  std::optional<std::chrono::minutes> time_of_day;
  /// A name that `find_zone` knows.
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
    std::variant<intent::Solve, intent::Steps, intent::Hint, intent::Answer, intent::Play,
                 intent::Next, intent::Impossible, intent::Skip, intent::Stop, intent::Top,
                 intent::Stats, intent::Daily, intent::Subscribe, intent::Unsubscribe, intent::Room,
                 intent::Set, intent::Name, intent::Forget>;

}  // namespace bot24::game
