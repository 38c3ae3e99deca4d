#pragma once

#include <boost/variant2/variant.hpp>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "bot/game/coach/coach.hpp"
#include "bot/game/daily/daily_puzzle.hpp"
#include "bot/game/daily/streak.hpp"
#include "bot/game/judge/judge.hpp"
#include "bot/game/practice/practice.hpp"
#include "bot/game/subject.hpp"

/// What happened, for `wording` to put into words.
namespace bot24::game::outcome {

struct Solved {
  Exercise exercise;
  solver::Solutions solutions;
  std::optional<Level> level;
  /// So many were listed before, and are not listed again.
  std::size_t listed = 0;
  /// Set if only this one is shown.
  std::optional<solver::Expression> taught;
};

/// At most one of the consolations is set.
struct Unsolvable {
  Exercise exercise;
  std::optional<solver::Expression> without_restrictions;
  std::optional<solver::Nearest> nearest;
  std::optional<solver::Expression> with_fewer;
  std::optional<solver::Expression> with_power;
  std::optional<std::string> trick;
};

struct Working {
  Exercise exercise;
  solver::Expression solution;
  Lesson lesson;
  /// The solution's place in the list, the one that was asked for, and the list's length. The
  /// solution that a hand is taught by has no place.
  int place = 0;
  int wanted = 0;
  std::size_t solutions = 1;
  /// Rules that were stated, and that leave no solution.
  solver::Restrictions lifted;
};

struct Hinted {
  Exercise exercise;
  Clue clue;
  /// The hand is in play, so its solution is not to be offered.
  bool in_play = false;
  bool costs_points = false;
  /// The player cannot know that the hand has a solution.
  bool may_be_trap = false;
  /// It comes after the hints that are numbered and paid for.
  bool is_further = false;
};

/// An expression that answered no hand.
struct Checked {
  std::vector<Fraction> numbers;
  std::optional<Mistake> mistake;
  int target = usual_target;
  /// It makes the target, but breaks these rules that its sender had stated.
  solver::Restrictions broken;
  /// The hand that they asked about, if it looks like a try at that.
  std::optional<Puzzle> not_for;
};

/// The verdict on one question of a page.
struct Marked {
  /// `in_play` is an `impossible` that is not judged, since its hand is being played.
  enum class Answer { written, blank, impossible, in_play };
  struct Total {
    int right = 0;
    int count = 0;
  };

  int number = 0;
  /// It has no numbers if there is no hand, and the answer's own could not be one.
  Exercise exercise;
  bool has_hand = true;
  Answer answer = Answer::written;
  Attempt attempt;
  bool is_right = false;
  std::optional<Mistake> mistake;
  /// It makes the target, but breaks these rules.
  solver::Restrictions broken;
  /// Set on the last of several.
  std::optional<Total> total;
  /// It was asked why, so the answer is worked through.
  bool is_explained = false;
};

struct RoundStarted {
  Round round;
  PlayOptions order;
  std::optional<Match> match;
  std::optional<Duration> time_left;
  /// Set if the task is to find them all.
  std::optional<std::size_t> left_to_find;
  /// The round was open already.
  bool again = false;
  /// The chat hears only commands, so a bare answer would go unnoticed.
  bool needs_slash = false;
  /// It follows a pause in a group's match, whose players know the task and the time.
  bool is_brief = false;
};

/// What a hand has done to its player's practice.
struct Practised {
  /// Only a new hand moves the rating.
  std::optional<int> rating;
  int change = 0;
  std::optional<std::chrono::days> returns_in;
  /// It has left the missed hands.
  bool is_done_with = false;
  /// Set for a child, who is told this in place of a rating, a time and points.
  std::optional<Learning> learning;
};

struct Won {
  Person player;
  Puzzle puzzle;
  /// As a formula. Empty when a trap was called.
  std::optional<std::string> solution;
  Duration taken;
  /// Empty on the chat's own hand.
  std::optional<int> points;
  /// Distinct solutions besides this one.
  std::size_t others = 0;
  /// Set if the round goes on until all are found.
  std::optional<std::size_t> left_to_find;
  bool takes_runners_up = false;
  /// A match goes on by itself.
  bool in_match = false;
  bool is_review = false;
  std::optional<Practised> practised;
};

/// An answer that is wrong, or not yet whole.
struct Missed {
  Person player;
  Subject subject;
  std::variant<Mistake, Unfinished> why;
  /// The next message may go on from the subject's steps.
  bool steps_kept = false;
  /// Empty where the player is not told.
  std::optional<bool> can_finish;
};

/// A bare number, sent in reply to a hint.
struct Guessed {
  Exercise exercise;
  Lesson lesson;
  int number = 0;
};

struct Undone {
  Exercise exercise;
  std::vector<Fraction> remaining;
  std::optional<bool> can_finish;
};

struct FalseClaim {
  Person player;
  Puzzle puzzle;
  int fine = 0;
};

struct Late {
  Person player;
  EndedRound round;
  /// Below zero if it was sent in time, and arrived after the round had ended.
  Duration by;
  int points = 0;
  /// It earns nothing because someone had given that solution.
  bool is_copy = false;
};

/// The players who were right after a round's winner, and got no reply of their own.
struct RunnersUp {
  Puzzle puzzle;
  std::vector<Effort> efforts;
};

/// A right answer from someone who had asked the bot about the hand.
struct LookedUp {
  Person player;
  Puzzle puzzle;
};

struct MustWait {
  enum class Why { next_hint, skipped_too_often, pause };
  BOOST_DESCRIBE_NESTED_ENUM(Why, next_hint, skipped_too_often, pause)

  Why why;
  Duration time;
};

struct Repeated {
  Person player;
  Puzzle puzzle;
  Person first;
  solver::Expression solution;
};

struct RoundOver {
  enum class Why { timeout, skipped, stopped, gave_up, all_found, all_answered };

  Why why;
  Puzzle puzzle;
  /// None for a trap.
  std::vector<solver::Expression> shown;
  std::size_t solutions = 0;
  /// The solutions shown are all that nobody found, and not an example.
  bool shows_unfound = false;
  /// A match goes on by itself after a pause.
  bool in_match = false;
  std::optional<Practised> practised;
};

struct Standings {
  Match match;
  /// The next hand comes once someone speaks.
  bool waits = false;
  bool is_brief = false;
};

struct MatchOver {
  MatchEnd why;
  Match match;
  PlayOptions order;
};

struct DailyShown {
  struct Solvers {
    std::vector<DailySolver> best;
    std::int64_t count = 0;
  };
  /// What a group's post adds.
  struct League {
    /// The two ways to answer in private. The page's is empty where members cannot reach it.
    std::string code;
    std::string page_url;
    Solvers today;
    Solvers yesterday;
    int run_of_days = 0;
    /// On a Monday, those who led last week.
    std::vector<Standing> champions;
  };

  DailyPuzzle today;
  DailyPuzzle yesterday;
  /// Empty while that puzzle is offered instead.
  std::optional<solver::Expression> yesterdays_solution;
  std::optional<League> league;
  /// In a direct chat.
  bool solved = false;
  bool yesterday_is_frozen = false;
  bool offers_subscription = false;
};

/// Members have solved today's puzzle where their group could not see it.
struct SolvedInPrivate {
  std::vector<Person> solvers;
  /// With all who came before.
  std::int64_t count = 0;
};

struct EarlierDaily {
  enum class Worth { still_counts, was_solved, for_fun };
  BOOST_DESCRIBE_NESTED_ENUM(Worth, still_counts, was_solved, for_fun)

  DailyPuzzle puzzle;
  Worth worth = Worth::for_fun;
};

struct DailySolved {
  /// Yesterday's, and one that was looked up, only keep the streak, and an old one counts for
  /// nothing. A copy of a posted solution takes no place.
  enum class How { today, copied, by_receipt, yesterday, looked_up, old };

  How how;
  Person player;
  DailyPuzzle puzzle;
  StreakReport streak;
  bool earned_freeze = false;
  int hints = 0;
  int points = 0;
  /// Ends the share line.
  std::string signature;
  /// As in `Practised`.
  std::optional<Learning> learning;
  std::string receipt;
};

/// A right answer to a daily puzzle that earns nothing.
struct DailyClosed {
  enum class Why { solved_already, forfeited };

  Why why;
  Person player;
  DailyPuzzle puzzle;
  /// This group has only now heard that they solved it.
  bool is_credited = false;
};

/// Why a hand's solution is not shown.
BOOST_DEFINE_ENUM_CLASS(Guard, round_open, runners_up, daily_in_group, daily_warning,
                        yesterday_warning, daily_as_own_hand)

struct Withheld {
  Guard why;
  /// The hand that was asked for, and the hand in play that it would give away.
  Puzzle asked;
  Puzzle in_play;
};

/// A fixed text of the catalogues.
struct Notice {
  enum class Tone {
    refusal,
    /// It asks the whole chat for a second person.
    call_for_vote,
    /// It asks its addressee to confirm. Others may do so too, or else must not be able to tap it.
    question,
    private_question,
    /// These are replies of the kinds with the same names.
    late,
    round_over,
    paused,
    league,
    help,
  };

  std::string_view key;
  /// Each is a command's name and what follows it, where a word with a dot is a catalogue's key:
  /// `top option.week`. The first is the text's `{command}`.
  std::vector<std::string_view> suggestions;
  Tone tone = Tone::refusal;
  std::vector<std::pair<std::string_view, std::string>> arguments;
};

}  // namespace bot24::game::outcome

namespace bot24::game {

/// With this many alternatives, std::variant is very slow to compile.
using Outcome = boost::variant2::variant<
    outcome::Solved, outcome::Unsolvable, outcome::Working, outcome::Hinted, outcome::Withheld,
    outcome::Checked, outcome::Marked, outcome::Missed, outcome::Guessed, outcome::Undone,
    outcome::FalseClaim, outcome::RoundStarted, outcome::Won, outcome::Late, outcome::Repeated,
    outcome::RunnersUp, outcome::LookedUp, outcome::RoundOver, outcome::Standings,
    outcome::MatchOver, outcome::DailyShown, outcome::EarlierDaily, outcome::DailySolved,
    outcome::DailyClosed, outcome::SolvedInPrivate, outcome::MustWait, outcome::Notice>;

using outcome::Notice;

}  // namespace bot24::game
