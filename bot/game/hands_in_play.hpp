#pragma once

#include "bot/game/exercise.hpp"
#include "bot/game/state.hpp"

namespace bot24::game {

/// For this long after a round, an answer to its hand is late rather than right.
inline constexpr std::chrono::seconds late_window{10};
/// An answer counts by when it was sent, if it took no longer than this to arrive.
inline constexpr std::chrono::hours max_answer_delay{1};

/// Besides the open round's, the hands that are guarded or can be answered.
struct HandsInPlay {
  /// The rounds that can still be answered late, the last one first.
  std::vector<EndedRound> just_ended;
  /// The daily puzzles that were shown here and still count, the latest first.
  std::vector<DailySheet> daily;
  /// An old daily puzzle that was the last to be dealt. It can be answered, and is not guarded.
  std::optional<DailySheet> old_daily;
  /// A round has ended within the last minute.
  bool has_just_played = false;
};

HandsInPlay hands_in_play(const ChatState& state, const std::string& zone, Instant now);

/// Help with a puzzle gives a hand away if it is that puzzle, or a larger one that contains it.
bool gives_away(const Puzzle& asked, const Puzzle& in_play);
bool gives_away(const Exercise& asked, const Puzzle& in_play);

}  // namespace bot24::game
