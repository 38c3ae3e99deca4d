#pragma once

#include <optional>
#include <random>
#include <vector>

#include "bot/game/basics.hpp"

namespace bot24::game {

/// Four cards, and what a dealer needs to know of them.
struct CardHand {
  Hand cards;
  /// In how many ways a deck of 52 yields them.
  int ways = 0;
  std::size_t solutions = 0;
  double difficulty = 0;
  bool needs_fraction = false;
  bool suits_kids = false;
  /// Among the hardest twentieth, or all its solutions need a fraction.
  bool is_expert = false;
};

/// All 1,820.
const std::vector<CardHand>& card_hands();

bool suits_kids(const Hand& hand);
bool is_solvable_card_hand(const Hand& hand);

/// The band of the solver's rating: easy, medium or hard.
Level level_of(double difficulty);

/// For four cards in rising order. False if they have no solution.
bool is_of_level(const Puzzle& puzzle, Level level);

struct DealSpec {
  Level level = Level::any;
  int highest_card = king;
  std::size_t least_solutions = 1;
  /// If set, only the hands nearest to it are drawn from.
  std::optional<double> difficulty;
};

/// As from a shuffled deck, until a hand fits the spec and is not one to avoid. If every hand
/// that fits is to be avoided, the one that stands first in `avoid`.
Hand deal(const DealSpec& spec, const std::vector<Hand>& avoid, std::mt19937_64& random);

/// The same for another target than 24. Those have no rating, so the fewer solutions a hand has,
/// the harder it counts. Empty if no hand fits.
std::optional<Hand> deal_for(int target, const DealSpec& spec, const std::vector<Hand>& avoid,
                             std::mt19937_64& random);

/// Different hands of a level, in an order that only the seed decides. Fewer if it has no more.
std::vector<Hand> deal_sheet(Level level, std::size_t count, std::uint64_t seed);

inline bool is_trap(const Puzzle& puzzle) { return solver::solve(puzzle).list.empty(); }

/// A hand without a solution, even with powers where those are allowed.
Hand deal_trap(int highest_card, bool powers, const std::vector<Hand>& avoid,
               std::mt19937_64& random);

}  // namespace bot24::game
