#pragma once

#include <optional>
#include <random>
#include <unordered_map>
#include <vector>

#include "bot/game/basics.hpp"

namespace bot24::game {

struct DealOrder {
  /// Only four cards have levels.
  Level level = Level::any;
  std::size_t numbers = cards_in_hand;
  /// Without one it is 24, or in Countdown from 101 to 999.
  std::optional<int> target;
  /// The tiles and the rules of Countdown, in place of cards.
  bool countdown = false;
};

/// Deals each solvable puzzle that fits an order once, in a sequence that only the seed decides.
class Dealer {
 public:
  Dealer(const DealOrder& order, std::uint64_t seed);

  /// Empty when there are no more.
  std::optional<Puzzle> next();

 private:
  DealOrder order_;
  std::vector<Hand> hands_;
  std::mt19937_64 random_;
  /// A shuffle of all pairs of a hand and a target, made as it is needed: only the places that
  /// have changed are held.
  std::unordered_map<std::uint32_t, std::uint32_t> moved_;
  std::uint32_t left_;
};

}  // namespace bot24::game
