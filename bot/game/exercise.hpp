#pragma once

#include <optional>

#include "bot/game/basics.hpp"

namespace bot24::game {

/// A hand as someone brought it, with the rules that they stated.
struct Exercise {
  /// Sorted.
  Puzzle puzzle;
  /// The numbers in the order typed. Empty if that is not known.
  Hand written;
  solver::Restrictions restrictions;
  /// Even where the chat allows them.
  bool refuses_powers = false;

  /// With its numbers in the order that the solutions must keep, if they must.
  Puzzle as_set() const {
    if (!restrictions.ordered || written.empty()) return puzzle;
    return {written, puzzle.target, puzzle.powers};
  }
};
BOOST_DESCRIBE_STRUCT(Exercise, (), (puzzle, written, restrictions, refuses_powers))

/// As the API and the catalogues name them.
inline std::vector<std::string> names_of(solver::Restrictions restrictions) {
  std::vector<std::string> names;
  if (restrictions.ordered) names.emplace_back("ordered");
  if (restrictions.no_brackets) names.emplace_back("no_brackets");
  if (restrictions.no_fractions) names.emplace_back("no_fractions");
  return names;
}

/// The rules that a message states, each either set or lifted.
struct StatedRules {
  std::optional<bool> ordered;
  std::optional<bool> no_brackets;
  std::optional<bool> no_fractions;
  std::optional<bool> powers;

  bool operator==(const StatedRules&) const = default;

  void apply_to(Exercise& exercise) const {
    auto& restrictions = exercise.restrictions;
    restrictions = {ordered.value_or(restrictions.ordered),
                    no_brackets.value_or(restrictions.no_brackets),
                    no_fractions.value_or(restrictions.no_fractions)};
    exercise.puzzle.powers = powers.value_or(exercise.puzzle.powers);
    if (powers) exercise.refuses_powers = !*powers;
  }
};

}  // namespace bot24::game
