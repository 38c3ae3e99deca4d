#pragma once

#include <optional>
#include <string>
#include <variant>

#include "bot/game/exercise.hpp"
#include "bot/game/judge/attempt.hpp"
#include "bot/game/period.hpp"
#include "bot/game/state.hpp"

/// What a person wants. Every puzzle here is sorted and within the solver's limits.
namespace bot24::game::intent {

/// Stands for the place of a list's last solution.
inline constexpr int last_solution = -1;
/// Stands for all the hands of a page.
inline constexpr int every_question = -2;
inline constexpr int ranking_length = 10;
inline constexpr int max_match_rounds = 50;
inline constexpr int max_weeks_ago = 12;
inline constexpr int usual_challenge_hands = 5;
inline constexpr int usual_worksheet_hands = 20;
inline constexpr int max_worksheet_hands = 100;
inline constexpr int min_round_seconds = 10;
inline constexpr int max_round_seconds = 3600;
inline constexpr int max_pause_seconds = 300;

/// A request for help with a hand.
struct Ask {
  /// `rescue` is the next hint, or the working once the hints are used up. `reason` is a bare
  /// "why?": the mistake of an answer that was just wrong, or else the working.
  enum class Wants { solutions, other_solutions, working, hint, answer, rescue, reason, mistake };

  Wants wants = Wants::solutions;
  /// The hands that the message names. Without any it follows up on an earlier hand.
  std::vector<Exercise> exercises;
  /// From 1, as in `hint 3 3 8 8 #2`.
  int hint_level = 1;
  /// The place of a solution in its list, or of a hand among several, from 1.
  std::optional<int> place;
  /// `place` is surely a hand's.
  bool names_question = false;
  /// What a follow-up changes about its hand.
  std::optional<int> target;
  StatedRules rules;
  /// The number that the page gives each of several exercises, or 0.
  std::vector<int> labels;
};

struct Answer {
  Attempt attempt;
  /// The message's other complete attempts, for a round that takes every solution.
  std::vector<Attempt> others;
};

/// Homework to be marked.
struct MarkPage {
  struct Item {
    /// As the page numbers it, or 0.
    int number = 0;
    /// The hand that is written beside it.
    std::optional<Exercise> exercise;
    /// It has no equations if the question was left blank, or called impossible.
    Attempt attempt;
    bool says_impossible = false;
  };

  std::vector<Item> items;
  /// These are for the answers that have no hand beside them.
  int target = usual_target;
  StatedRules rules;
};

/// The number that a hint asked for.
struct Guess {
  int number = 0;
};

/// Takes back the last steps of an answer.
struct Undo {
  /// At least one.
  std::size_t steps = 1;
};

struct Play {
  std::optional<Level> level;
  int rounds = 1;
  /// Empty for the chat's usual one.
  std::optional<ModeName> mode;
  /// Always four numbers.
  std::optional<Puzzle> own_hand;
  /// "An easier one": in a direct chat, the open round gives way to it.
  bool instead = false;
  int target = usual_target;
  /// For each round, in place of the chat's limit. 0 is none.
  std::optional<int> seconds;
  bool is_staged = false;
};

/// Another hand like the last.
struct Next {
  /// After a match, another match like it.
  bool is_rematch = false;
};
struct Impossible {};

struct Skip {
  /// "answer" and the like, which also make sense when no round is open.
  bool asks_for_answer = false;
  /// "I can't do it", which in a direct chat gets the hints first.
  bool is_stuck = false;
};

struct Stop {};
struct Pause {};
struct Resume {};

struct Top {
  Period period = Period::all_time;
  int weeks_ago = 0;
};

struct NewSeason {
  bool confirmed = false;
};

struct Stats {
  /// How the last seven days went, and not the whole record.
  bool of_week = false;
};

/// With no field set, today's puzzle.
struct Daily {
  std::optional<Date> date;
  std::chrono::days days_ago{};
  std::optional<std::chrono::month_day> day_of_year;
  /// Empty for the chat's usual one.
  std::optional<Series> series;
  /// The code of the group by whose button the sender came.
  std::string league;
};

/// Today's solvers.
struct DailyTop {};

struct Receipt {
  std::string code;
};

struct Membership {
  bool joins = false;
};

struct Worksheet {
  std::optional<Level> level;
  int hands = usual_worksheet_hands;
  /// The sender's missed hands, in place of new ones.
  bool of_missed = false;
};

struct Subscribe {
  std::optional<std::chrono::minutes> time_of_day;
  /// A name that `canonical_zone` gave.
  std::optional<std::string> zone;
  std::optional<Weekdays> weekdays;
  /// Those days join the present ones.
  bool adds_days = false;
  std::optional<Series> series;
};

struct Unsubscribe {
  Weekdays weekdays = every_day;
};

struct Room {};

struct Challenge {
  std::optional<Level> level;
  int hands = usual_challenge_hands;
};

/// Those of the chat's last challenge.
struct Standings {};

/// With no key, it only shows the settings.
struct Set {
  /// The settings to change, and their new values.
  std::vector<std::string_view> keys;
  ChatSettings values;
};

struct Name {
  std::string name;
};

struct Forget {
  bool confirmed = false;
};

}  // namespace bot24::game::intent

namespace bot24::game {

using Intent = std::variant<
    intent::Ask, intent::Answer, intent::MarkPage, intent::Guess, intent::Undo, intent::Impossible,
    intent::Skip, intent::Play, intent::Next, intent::Stop, intent::Daily, intent::Subscribe,
    intent::Unsubscribe, intent::Top, intent::DailyTop, intent::Stats, intent::NewSeason,
    intent::Worksheet, intent::Room, intent::Set, intent::Name, intent::Forget, intent::Pause,
    intent::Resume, intent::Receipt, intent::Membership, intent::Challenge, intent::Standings>;

/// The hand that a page is showing, if a move comes from one.
struct Shown {
  std::optional<std::int64_t> round;
  std::optional<Date> daily;
  /// The steps that its cards have been through.
  std::vector<Step> steps;
  /// For how long the round's hand has been in view.
  std::optional<Duration> time_on_screen;
  /// The page draws the move's result itself, and leaves the chat's own hand as it is.
  bool is_from_page = false;
  /// The daily puzzle's.
  Series series = Series::main;
};

struct PageMove {
  /// Empty if the message's text is a typed answer.
  std::optional<Intent> intent;
  Shown shown;
};

}  // namespace bot24::game
