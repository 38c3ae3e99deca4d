#pragma once

#include <optional>
#include <string>

#include "bot/game/coach/coach.hpp"
#include "bot/game/deck/dealer.hpp"
#include "bot/game/deck/deck.hpp"
#include "bot/game/outcome.hpp"

/// The four things that the game does with a hand, whoever asks and whatever is in play. The
/// fourth is the coach's `hint`.
namespace bot24::game {

/// In one message or request. A larger hand takes a long search, and so must come alone.
inline constexpr std::size_t max_hands_at_once = 10;
inline constexpr std::size_t max_numbers_among_hands = 4;

struct Search {
  /// With the numbers in the order given.
  Puzzle puzzle;
  solver::Restrictions restrictions;
  /// How to write a trick. Without it none is looked for.
  std::optional<solver::Notation> trick;

  Exercise exercise() const { return Exercise::of(puzzle, restrictions); }
};

struct Findings {
  solver::Solutions solutions;
  /// If there are none, nor a nearest result: a solution that breaks a restriction, or else a
  /// trick.
  std::optional<solver::Expression> without_restrictions;
  std::optional<std::string> trick;
  /// Empty under restrictions.
  std::optional<double> difficulty;
};

Findings solve(const Search& search);

struct Mark {
  Verdict verdict;
  /// The exercise's restrictions that an otherwise right answer breaks.
  solver::Restrictions broken;
  /// What the answer was judged as, where the exercise leaves a choice of numbers or of result.
  std::optional<Puzzle> answered;

  bool is_right() const { return std::holds_alternative<Right>(verdict) && !broken.any(); }
};

/// Without `steps` an answer must come whole. With them it may be the next step or a new first one,
/// and they become the true steps so far.
Mark check(const Exercise& exercise, const Attempt& attempt, std::vector<Step>* steps = nullptr);

/// What its player is told of a mark that earns nothing.
Outcome outcome_of(const Mark& mark, const Person& player, const Subject& subject,
                   bool steps_kept = false, std::optional<bool> can_finish = {});

/// Empty if no four cards fit.
std::optional<Hand> deal(int target, const DealSpec& spec, const std::vector<Hand>& avoid,
                         std::mt19937_64& random);

}  // namespace bot24::game
