#pragma once

#include <optional>

#include "bot/game/basics.hpp"

namespace bot24::game {

/// Among the puzzles that an exercise shows: its nearest result may be a solution for any target.
inline constexpr int any_target = -1;

/// A hand as someone brought it, with the rules that they stated.
struct Exercise {
  /// Sorted.
  Puzzle puzzle;
  /// The numbers in the order typed. Empty if that is not known.
  Hand written;
  solver::Restrictions restrictions;
  /// Even where the chat allows them.
  bool refuses_powers = false;
  /// Its text says 24 itself, which outranks a target that was set beside the text. Not stored.
  bool names_24 = false;

  /// From a puzzle with its numbers in the order typed.
  static Exercise of(Puzzle typed, solver::Restrictions restrictions = {});

  /// With its numbers in the order typed.
  Puzzle as_written() const {
    return {written.empty() ? puzzle.numbers : written, puzzle.target, puzzle.powers};
  }
  /// With its numbers in the order that the solutions must keep, if they must.
  Puzzle as_set() const { return restrictions.ordered ? as_written() : puzzle; }

  std::optional<solver::Fault> fault() const { return solver::find_fault(puzzle, restrictions); }
  bool could_use_powers() const {
    return !solver::find_fault({puzzle.numbers, puzzle.target, true}, restrictions);
  }

  /// The plain puzzles whose solutions its own may show.
  std::vector<Puzzle> puzzles_shown() const;
};
BOOST_DESCRIBE_STRUCT(Exercise, (), (puzzle, written, restrictions, refuses_powers))

/// As the API and the catalogues name them.
std::vector<std::string> names_of(const solver::Restrictions& restrictions);

/// The catalogues' text for a fault in an exercise's rules. Its `{max}` is the limit with powers.
const char* complaint_key(solver::Fault fault);

/// The rules that a message states, each either set or lifted.
struct StatedRules {
  std::optional<bool> ordered;
  std::optional<bool> no_brackets;
  std::optional<bool> no_fractions;
  std::optional<bool> powers;
  std::optional<bool> subset;
  std::optional<bool> nearest;
  std::optional<bool> missing_card;
  /// Some of `+-*/`, as in `solver::Restrictions`.
  std::optional<std::string> operators;
  std::optional<std::string> required;

  /// They set those restrictions, and lift none.
  static StatedRules of(const solver::Restrictions& restrictions);

  bool operator==(const StatedRules&) const = default;
  void apply_to(Exercise& exercise) const;
};

/// The rules of the television game.
inline solver::Restrictions with_countdown(solver::Restrictions restrictions) {
  restrictions.subset = restrictions.nearest = restrictions.no_fractions = true;
  return restrictions;
}

}  // namespace bot24::game
