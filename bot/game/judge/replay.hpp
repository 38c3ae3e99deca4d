#pragma once

#include <optional>
#include <span>
#include <vector>

#include "bot/game/judge/judge.hpp"

namespace bot24::game {

/// What is on the table after someone's working has been followed step by step.
struct Replay {
  /// A step's outcome that no later step has used.
  struct Result {
    /// With earlier results written out, so that it holds only the starting numbers.
    Formula formula;
    std::optional<Fraction> value;
    /// What a wrong step said it was, by which later steps may call it.
    std::optional<Fraction> claimed;
  };

  std::vector<Result> results;
  Hand unused;
  /// Numbers that were neither a card nor a result when a step took them.
  std::vector<Formula> strangers;
  /// The first step that is untrue or has no value, if it came before any stranger.
  std::optional<Mistake> slip;
};

/// Without a hand, every number that is not an earlier result counts as a card.
Replay replay(std::span<const Equation> equations, const std::optional<Hand>& hand);

}  // namespace bot24::game
