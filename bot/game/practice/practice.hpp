#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bot/game/basics.hpp"
#include "bot/game/coach/method.hpp"

/// What a player's practice has shown so far. The store saves these fields by name.
namespace bot24::game {

/// How one practice hand went.
struct PracticeResult {
  bool solved = false;
  int hints = 0;
  /// Empty if it was not solved, or if its player must have been away.
  std::optional<int> seconds;
  /// The method that the hand is taught by.
  Method pattern = Method::product;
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

/// One day of someone's play by themselves, and of their daily puzzles.
struct DayTally {
  Date date;
  int solved = 0;
  /// Those of them that took no hint.
  int unaided = 0;
  int given_up = 0;
};
BOOST_DESCRIBE_STRUCT(DayTally, (), (date, solved, unaided, given_up))

/// A method is learnt once it has solved so many hands before their last hint.
inline constexpr int hands_to_learn = 3;

struct MethodTally {
  Method method = Method::product;
  /// Up to `hands_to_learn`.
  int solved = 0;
};
BOOST_DESCRIBE_STRUCT(MethodTally, (), (method, solved))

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
  /// The last few days on which they played.
  std::vector<DayTally> days;
  std::vector<MethodTally> methods;
};
BOOST_DESCRIBE_STRUCT(Practice, (), (rating, rated, recent, missed, is_for_kids, days, methods))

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
  std::optional<Method> most_missed;
};

/// Empty before the first result.
std::optional<Progress> progress_of(const Practice& practice);

// diary.cpp
/// What a solved hand adds to a player's diary.
struct Learning {
  int solved_today = 0;
  std::optional<Method> newly_learnt;
};

/// `answer` is the player's own, and counts for the method that it follows.
Learning note_solved(Practice& practice, const std::optional<solver::Expression>& answer, int hints,
                     Date today);
void note_given_up(Practice& practice, const Hand& hand, Date today);

/// In the order in which they are taught.
std::vector<Method> methods_learnt(const Practice& practice);

/// The seven days up to today, the earliest first.
std::vector<DayTally> week_of(const Practice& practice, Date today);

/// The method with the highest count, or the earliest taught of several.
std::optional<Method> commonest(const std::map<Method, int>& counts);

/// The method that most of the missed hands are taught by.
std::optional<Method> method_most_needed(const Practice& practice);

// review.cpp
/// Only a card hand that makes 24 is kept.
void note_miss(Practice& practice, const Hand& hand, Date today);
/// Whether a review on that day would deal it.
bool can_be_reviewed(const MissedHand& missed, Date today, bool is_for_kids);
/// Returns when it comes back next, unless it is done with.
std::optional<Date> note_review(Practice& practice, const Hand& hand, Date today);

}  // namespace bot24::game
