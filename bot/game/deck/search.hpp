#pragma once

#include <optional>
#include <string>

#include "bot/game/basics.hpp"

namespace bot24::game {

/// In one message or request. A larger hand takes a long search, and so must come alone.
inline constexpr std::size_t max_hands_at_once = 10;
inline constexpr std::size_t max_numbers_among_hands = 4;

struct Search {
  /// Its numbers in the order given.
  Puzzle puzzle;
  solver::Restrictions restrictions;
  /// How to write a trick. Without it none is looked for.
  std::optional<solver::Notation> trick;
};

struct Findings {
  solver::Solutions solutions;
  /// If there are none: a solution that breaks a restriction, or else a trick.
  std::optional<solver::Expression> without_restrictions;
  std::optional<std::string> trick;
  /// A hand under restrictions has none.
  std::optional<double> difficulty;
};

Findings run(const Search& search);

}  // namespace bot24::game
