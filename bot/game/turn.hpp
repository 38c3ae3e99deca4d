#pragma once

#include "bot/game/intent.hpp"
#include "bot/game/table.hpp"

namespace bot24::game {

/// Does what the actor wants. A `Leaderboard` or `Record` that it tells has no scores yet, and a
/// `Room` no link, since those are not the game's to hold.
void take_turn(Table& table, Actor& actor, const Intent& intent);

/// The hands that a message may be about: those that are guarded, or can be answered.
struct HandsInPlay {
  std::optional<Hand> round;
  /// The last one first.
  std::vector<Hand> just_ended;
  std::vector<Hand> daily;

  /// Whether help with the puzzle needs a turn, since it may give one of them away.
  bool guard(const Puzzle& puzzle) const;
};

HandsInPlay hands_in_play(const ChatState& state, const Rules& rules, Instant now);

}  // namespace bot24::game
