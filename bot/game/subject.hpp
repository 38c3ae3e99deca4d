#pragma once

#include <variant>

#include "bot/game/daily/daily_puzzle.hpp"
#include "bot/game/hands_in_play.hpp"
#include "bot/game/intent.hpp"

namespace bot24::game {

struct GameContext;

inline constexpr std::chrono::minutes memo_lifetime{30};

/// One question of someone's homework.
struct Task {
  /// As their page numbers it. It is 0 for an answer that came by itself.
  int number = 0;
  Exercise exercise;
  /// Kept for "why is it wrong?".
  std::optional<Attempt> wrong_answer;
  /// Otherwise its numbers are only those of an answer, and the next answer need not use them.
  bool has_hand = true;
};
BOOST_DESCRIBE_STRUCT(Task, (), (number, exercise, wrong_answer, has_hand))

/// What the bot remembers of one person's last messages in one chat. It is never stored.
struct Memo {
  /// The hand that they last asked about, and how far they have got with it.
  std::optional<Exercise> exercise;
  Work work;
  /// The page that it came in, or else just their last wrong answer.
  std::vector<Task> homework;
  /// How many of its solutions were listed, and the last that was asked about by its place.
  int listed = 0;
  int solution = 0;
  /// The chat's `deal_mark` at the time. Once that changes, a dealt hand is the newer one.
  std::uint32_t mark = 0;
  /// How many of the sender's messages were not understood since that hand.
  std::uint16_t misses = 0;
  bool has_asked_for_daily = false;
  /// The last thing that they were told is that an answer is wrong.
  bool was_just_wrong = false;
};
BOOST_DESCRIBE_STRUCT(Memo, (),
                      (exercise, work, homework, listed, solution, mark, misses,
                       has_asked_for_daily, was_just_wrong))

/// Changes when a hand is dealt, and when its round ends.
std::uint32_t deal_mark(const ChatState& state);

struct OpenRound {
  Puzzle puzzle;
};
/// A hand that is not in play: someone asked about it, or its round is long over.
struct Brought {};
/// A round that the move was meant for, and that can no longer be played.
struct Gone {};
using Source = std::variant<Brought, OpenRound, EndedRound, DailyPuzzle, Gone>;

/// The hand that a message is about.
struct Subject {
  /// As its sender has it, which may be a larger hand that contains the source's.
  Exercise exercise;
  Source source;
  /// The sender's progress on it.
  Work work;

  template <class Kind>
  bool is() const {
    return std::holds_alternative<Kind>(source);
  }
  /// The source's own hand.
  Puzzle dealt() const;
};

/// All that decides which hand a message is about.
struct Scene {
  const ChatState& state;
  const Venue& venue;
  const Memo& memo;
  const Shown& shown;
  HandsInPlay hands;
  /// When the message was sent.
  Instant at;
  /// Null until a turn is taken, which knows the sender and every date's daily puzzle.
  const GameContext* turn = nullptr;

  /// The memo, unless a hand was dealt since.
  const Memo& current_memo() const;
  /// Whether the sender has no rivals, and is not known to have solved that daily puzzle.
  bool is_working_alone_on(const DailyPuzzle& daily) const;
};

/// What a message itself tells of its hand. A bare `hint` tells nothing.
struct Mention {
  const Exercise* named = nullptr;
  const Attempt* attempt = nullptr;
  /// It claims that the hand has no solution.
  bool is_claim = false;
};

/// The only code that decides which hand is meant. A named hand always has a subject.
std::optional<Subject> subject_of(const Mention& mention, const Scene& scene);

}  // namespace bot24::game
