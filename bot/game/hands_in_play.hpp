#pragma once

#include "bot/game/context.hpp"

namespace bot24::game {

/// For this long after a round, an answer to its hand is late rather than right.
inline constexpr std::chrono::seconds late_window{10};
/// An answer counts by when it was sent, if it took no longer than this to arrive.
inline constexpr std::chrono::hours max_answer_delay{1};

/// The hands that a message may be about: those that are guarded, or can be answered.
struct HandsInPlay {
  std::optional<Puzzle> round;
  /// The rounds that can still be answered late, the last one first.
  std::vector<EndedRound> just_ended;
  /// The latest first.
  std::vector<DailySheet> daily;
  /// An old daily puzzle that was the last to be dealt. It can be answered, and is not guarded.
  std::optional<Hand> old_daily;
  /// A round has ended within the last minute.
  bool has_just_played = false;

  /// Help with a puzzle gives a hand away if it is that puzzle, or a larger one that contains it.
  bool round_is_given_away_by(const Puzzle& asked) const;
  /// Of the rounds whose runners-up can still score.
  const EndedRound* ended_given_away_by(const Puzzle& asked) const;
  const DailySheet* daily_given_away_by(const Puzzle& asked) const;
};

HandsInPlay hands_in_play(const ChatState& state, const Rules& rules, Instant now);

}  // namespace bot24::game
