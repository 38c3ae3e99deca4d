#pragma once

#include "bot/game/judge/attempt.hpp"

namespace bot24::game {

/// So many hints on a hand cost points. Each further one gives the next step.
inline constexpr int hint_count = 3;
inline constexpr int max_hint_level = hint_count - 2 + static_cast<int>(solver::max_numbers);

/// Where a player stood at their last hint.
struct HintPlace {
  std::vector<Step> from;
  /// How many hints beyond the third they have had there.
  int further = 0;
};
BOOST_DESCRIBE_STRUCT(HintPlace, (), (from, further))

/// Progress on one hand. A chat keeps the hints that all of it was shown, and a lone player's
/// steps. It is stored.
struct Work {
  /// Up to `hint_count`.
  int hints = 0;
  /// The true steps that the next answer may continue.
  std::vector<Step> steps;
  HintPlace hinted;

  /// Of the last hint.
  int hint_level() const { return hints + hinted.further; }
  /// Whether being stuck earns another hint, and not the answer.
  bool has_hints_left() const { return hints < hint_count || steps != hinted.from; }

  /// Notes the next hint, or a later one that is `wanted`, and gives its level. A hint that they
  /// have had where they stand is given again, and changes nothing.
  int take_hint(int wanted) {
    const bool stays = steps == hinted.from;
    if (stays && wanted > 1 && wanted <= hint_level()) return wanted;
    const int level = stays ? std::min(std::max(hint_level() + 1, wanted), max_hint_level)
                            : std::min(std::max(hints + 1, wanted), hint_count);
    hints = std::min(level, hint_count);
    hinted = {steps, level - hints};
    return level;
  }
};
BOOST_DESCRIBE_STRUCT(Work, (), (hints, steps, hinted))

}  // namespace bot24::game
