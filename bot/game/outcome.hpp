#pragma once

#include <boost/variant2/variant.hpp>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "bot/game/daily/daily_puzzle.hpp"
#include "bot/game/daily/streak.hpp"
#include "bot/game/deck/clue.hpp"
#include "bot/game/judge/judge.hpp"
#include "bot/game/period.hpp"
#include "bot/game/practice/practice.hpp"
#include "bot/game/state.hpp"

/// What happened, for `chat` to put into words.
namespace bot24::game::outcome {

struct Solved {
  Exercise exercise;
  solver::Solutions solutions;
  std::optional<Level> level;
  /// So many were listed before, and are not listed again.
  std::size_t listed = 0;
  bool easiest_only = false;
};

/// At most one of the three consolations is set.
struct Unsolvable {
  Exercise exercise;
  std::optional<solver::Expression> without_restrictions;
  std::optional<solver::Expression> with_power;
  std::optional<std::string> trick;
};

struct Working {
  Exercise exercise;
  solver::Expression solution;
  Plan plan;
  /// The solution's place in the list, the one that was asked for, and the list's length.
  int place = 1;
  int wanted = 1;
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
  std::optional<Practised> practised;
};

struct Missed {
  Person player;
  Puzzle puzzle;
  std::variant<Mistake, Unfinished> why;
  /// The next message may go on from these steps.
  bool steps_kept = false;
  /// Set, in place of `player`, for a hand that they only asked about.
  std::optional<Exercise> brought;
  /// For a page, which sends them along with the next step.
  std::string steps;
};

struct Undone {
  Puzzle puzzle;
  std::vector<Fraction> remaining;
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

/// Those who were right after a round's winner, and were not answered one by one.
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

  Why why;
  Duration time;
};

struct OutsideHours {
  Hours hours;
};

struct NewSeason {
  /// Of the season that has ended.
  std::vector<Standing> best;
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
  /// They are all that nobody found, and not an example.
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

struct Leaderboard {
  Period period = Period::all_time;
  std::vector<Standing> entries;
  /// Whoever asked will not be listed until they choose a name.
  bool needs_name = false;
};

struct DailyRanking {
  DailyPuzzle puzzle;
  std::vector<DailySolver> best;
  /// Whoever asked, if they have a place, be it further down.
  std::optional<DailySolver> own;
  bool needs_name = false;
};

struct Record {
  Standing totals;
  StreakReport streak;
  std::optional<Progress> practice;
};

struct DailyShown {
  DailyPuzzle today;
  DailyPuzzle yesterday;
  /// Empty while that puzzle is offered instead.
  std::optional<solver::Expression> yesterdays_solution;
  /// In a group: who was first.
  std::optional<Person> yesterdays_solver;
  std::optional<Person> solver;
  /// In a direct chat.
  bool solved = false;
  bool yesterday_is_frozen = false;
  bool offers_subscription = false;
  /// The web game, for a group whose members can reach it.
  std::string page_url;
};

struct EarlierDaily {
  enum class Worth { counts, solved, for_fun };

  DailyPuzzle puzzle;
  Worth worth = Worth::for_fun;
};

struct NoSuchDaily {
  int latest = 0;
};

struct DailySolved {
  /// Yesterday's, and one that was looked up, only keep the streak, and an old one counts for
  /// nothing.
  enum class How { today, yesterday, looked_up, old };

  How how;
  Person player;
  DailyPuzzle puzzle;
  StreakReport streak;
  bool earned_freeze = false;
  int hints = 0;
  int points = 0;
  /// Ends the share line.
  std::string signature;
};

/// A right answer to a daily puzzle that earns nothing.
struct DailyClosed {
  enum class Why { solved_already, forfeited, taken };

  Why why;
  Person player;
  DailyPuzzle puzzle;
  std::optional<Person> solver;
};

struct Subscribed {
  std::chrono::minutes time_of_day;
  std::string zone;
  Date first;
  Date today;
  bool due_now = false;
  Reach reach = Reach::never;
};

struct Unsubscribed {
  bool was_subscribed = false;
  Reach reach = Reach::never;
};

/// With the service's defaults filled in.
struct Settings {
  ChatSettings values;
  bool changed = false;
};

struct Named {
  Person player;
  bool awaits_approval = false;
};

struct Forgotten {};

struct Room {
  std::string url;
  /// It was made away from the page, so its host is whoever opens it first.
  bool needs_host = false;
};

struct Worksheet {
  std::string page_url;
  Level level = Level::any;
  int hands = 0;
  std::uint32_t seed = 0;
};

struct Withheld {
  enum class Why {
    round_open,
    runners_up,
    daily_in_group,
    daily_warning,
    yesterday_warning,
    daily_as_own_hand
  };

  Why why;
  /// As it was asked for, and the hand in play that it would give away.
  Puzzle asked;
  Puzzle in_play;
};

enum class Notice {
  no_round,
  no_hand,
  round_is_over,
  admins_only,
  second_skip_needed,
  second_stop_needed,
  confirm_forget,
  confirm_forget_on_page,
  daily_forfeited,
  no_rooms,
  rooms_full,
  admins_start,
  host_only,
  needs_seat,
  answered_already,
  no_hand_for_target,
  confirm_new_season,
  season_needs_group,
  nothing_to_review,
  review_needs_direct_chat,
  nothing_to_undo,
  no_worksheets,
  no_public_url,
  admins_unknown,
  admins_start_unknown,
  second_choice_needed,
  second_unsubscribe_needed,
  second_season_needed,
  no_last_season,
};

}  // namespace bot24::game::outcome

namespace bot24::game {

/// With this many alternatives, std::variant is very slow to compile.
using Outcome = boost::variant2::variant<
    outcome::Solved, outcome::Unsolvable, outcome::Working, outcome::Hinted, outcome::Checked,
    outcome::RoundStarted, outcome::Won, outcome::Missed, outcome::FalseClaim, outcome::Late,
    outcome::Repeated, outcome::RoundOver, outcome::Standings, outcome::MatchOver,
    outcome::Leaderboard, outcome::Record, outcome::DailyShown, outcome::DailySolved,
    outcome::DailyClosed, outcome::Subscribed, outcome::Unsubscribed, outcome::Settings,
    outcome::Named, NameRefusal, outcome::Forgotten, outcome::Room, outcome::Withheld,
    outcome::Notice, outcome::RunnersUp, outcome::LookedUp, outcome::MustWait,
    outcome::OutsideHours, outcome::NewSeason, outcome::Undone, outcome::DailyRanking,
    outcome::EarlierDaily, outcome::NoSuchDaily, outcome::Worksheet>;

}  // namespace bot24::game
