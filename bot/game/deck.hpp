#pragma once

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
};

/// All 1,820.
const std::vector<CardHand>& card_hands();

/// The band of the solver's rating: easy, medium or hard.
Level level_of(double difficulty);

struct Wish {
  Level level = Level::any;
  int highest_card = 13;
  std::size_t least_solutions = 1;
};

/// As from a shuffled deck, until a hand fits the wish and is not one to avoid. If every hand
/// that fits is to be avoided, the one that stands first in `avoid`.
Hand deal(const Wish& wish, const std::vector<Hand>& avoid, std::mt19937_64& random);

/// A hand without a solution, even with powers where those are allowed.
Hand deal_trap(int highest_card, bool powers, const std::vector<Hand>& avoid,
               std::mt19937_64& random);

}  // namespace bot24::game
