#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bot/game/basics.hpp"

/// What a player's practice has shown so far. The store saves these fields by name.
namespace bot24::game {

/// How a hand's easiest solution is found. Each has its own tip.
BOOST_DEFINE_ENUM_CLASS(Pattern, product, adjustment, spare_numbers, quotient, fraction)

Pattern pattern_of(const Hand& hand);

/// How one practice hand went.
struct PracticeResult {
  bool solved = false;
  int hints = 0;
  /// Empty if it was not solved, or if its player must have been away.
  std::optional<int> seconds;
  Pattern pattern = Pattern::product;
  /// The player's, afterwards.
  int rating = 0;
};
BOOST_DESCRIBE_STRUCT(PracticeResult, (), (solved, hints, seconds, pattern, rating))

struct MissedHand {
  Hand hand;
  Date due;
  /// How often it has come back and been solved.
  int returns = 0;
  /// When it was last solved.
  std::optional<Date> solved_on;

  /// No hand is put off for over a week, so a later date comes from a wrong clock.
  bool is_due(Date today) const { return due <= today || due > today + std::chrono::weeks{1}; }
};
BOOST_DESCRIBE_STRUCT(MissedHand, (), (hand, due, returns, solved_on))

inline constexpr std::size_t max_recent_results = 30;
inline constexpr std::size_t max_missed_hands = 30;

struct Practice {
  std::optional<int> rating;
  /// The hands that have moved the rating.
  std::int64_t rated = 0;
  /// In both, the oldest is first.
  std::vector<PracticeResult> recent;
  std::vector<MissedHand> missed;
  /// The last level that they named was the kids'.
  bool is_for_kids = false;
};
BOOST_DESCRIBE_STRUCT(Practice, (), (rating, rated, recent, missed, is_for_kids))

// rating.cpp
/// The solver's difficulty of the hands that they will solve about three times in four.
double fitting_difficulty(const Practice& practice);

/// Moves the rating by a new hand's result, and returns by how much. `taken` is empty for a miss.
int rate(Practice& practice, const Hand& hand, std::optional<Duration> taken, int hints);

/// A summary of the recent results.
struct Progress {
  /// After each, and the one that they began with while that is recent too.
  std::vector<int> ratings;
  int played = 0;
  int solved = 0;
  std::optional<int> usual_seconds;
  std::optional<Pattern> most_missed;
  std::size_t to_review = 0;
};

/// Empty before the first result.
std::optional<Progress> progress_of(const Practice& practice);

// review.cpp
void note_miss(Practice& practice, const Hand& hand, Date today);
/// Returns when it comes back next, unless it is done with.
std::optional<Date> note_review(Practice& practice, const Hand& hand, Date today);

}  // namespace bot24::game
