#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "bot/game/daily/zone.hpp"
#include "bot/game/venue.hpp"
#include "bot/game/work.hpp"

/// What the game remembers of a chat. The described names are the storage format: one may be added,
/// but renaming one takes a migration.
namespace bot24::game {

/// No push or queued reply is delivered later than this.
inline constexpr std::chrono::hours push_lifetime{24};

/// A person's name is looked up each time that it is shown. The id is empty after `forget me`.
struct Person {
  std::string id;
};
BOOST_DESCRIBE_STRUCT(Person, (), (id))

/// A part of each day, which may run past midnight. With equal ends it is the whole day.
struct Hours {
  std::chrono::minutes from{};
  std::chrono::minutes to{};

  bool is_all_day() const { return from == to; }
};
BOOST_DESCRIBE_STRUCT(Hours, (), (from, to))

/// As `19:00-22:00`.
inline std::string text_of(const Hours& hours) {
  return iso_time(hours.from) + "-" + iso_time(hours.to);
}

struct ChatSettings {
  /// Empty or unset where the chat chose nothing and the service's default holds.
  std::string language;
  std::string zone;
  /// 0 turns the clock off.
  std::optional<int> seconds;
  Level level = Level::any;
  int highest_card = king;
  bool powers = false;
  bool traps = false;
  Listen listen = Listen::all;
  /// Seconds between a match's rounds.
  std::optional<int> pause;
  /// When, and by whom, games may be started.
  Hours hours;
  bool admins_start = false;
};
BOOST_DESCRIBE_STRUCT(ChatSettings, (),
                      (language, zone, seconds, level, highest_card, powers, traps, listen, pause,
                       hours, admins_start))

/// Where and how to speak when nobody has just asked.
struct PushTarget {
  std::string language;
  std::string thread;
  /// The message that caused the push was in strict mode.
  bool strict = false;
};
BOOST_DESCRIBE_STRUCT(PushTarget, (), (language, thread, strict))

/// What the last `play` asked for.
struct PlayOptions {
  Level level = Level::any;
  ModeName mode = ModeName::first_wins;
  std::string starter;
  PushTarget voice;
  /// The level was named, and not taken from the chat's settings.
  bool level_named = false;
  /// How many seconds old the `play` message seemed. That much of an answer's age is put down to
  /// the platform's clock, and not to a delay.
  std::optional<int> clock_lag;
  int target = usual_target;
  int rounds = 1;
  /// For each round, in place of the chat's limit and the level's rule. 0 is none.
  std::optional<int> seconds;
  /// The match is watched on screens, so it counts down to its first hand, and leaves time for the
  /// working of each, the last included.
  bool is_staged = false;
};
BOOST_DESCRIBE_STRUCT(PlayOptions, (),
                      (level, mode, starter, voice, level_named, clock_lag, target, rounds, seconds,
                       is_staged))

struct Find {
  /// The solution's place in the solver's list.
  int solution = 0;
  Person by;
};
BOOST_DESCRIBE_STRUCT(Find, (), (solution, by))

/// What one player has done in one round.
struct Effort {
  Person player;
  /// The hints that this player asked for, and pays for.
  int hints = 0;
  /// Set once they have answered rightly.
  std::optional<Duration> taken;
  int points = 0;
  /// The place of their solution in the solver's list.
  std::optional<int> solution;
  /// The player had looked the hand up, so nobody need wait for another.
  bool looked_up = false;
  /// Of hints that only this player saw.
  HintPlace hinted;
};
BOOST_DESCRIBE_STRUCT(Effort, (), (player, hints, taken, points, solution, looked_up, hinted))

struct Round {
  /// Counts up within its chat.
  std::int64_t id = 0;
  Puzzle puzzle;
  /// The chat chose it, or has only just seen its solution, so it earns nothing.
  bool own_hand = false;
  /// Whether, for all that the players know, it could have no solution.
  bool may_be_trap = false;
  Instant opened_at;
  std::optional<Instant> deadline;
  Work work;
  bool attempted = false;
  std::vector<Find> finds;
  /// The message that deals it has not left the outbox yet.
  bool on_its_way = false;
  std::vector<Effort> efforts;
  std::optional<Instant> hinted_at;
  /// The player once missed this hand in practice.
  bool is_review = false;

  /// No clock runs on a hand that nobody has seen. An answer or a hint shows that someone has.
  bool is_unseen() const { return on_its_way && !attempted && work.hints == 0 && efforts.empty(); }
  /// A hand that never arrives ends once its message has expired.
  std::optional<Instant> running_deadline() const {
    return deadline && is_unseen() ? *deadline + push_lifetime : deadline;
  }
};
BOOST_DESCRIBE_STRUCT(Round, (),
                      (id, puzzle, own_hand, may_be_trap, opened_at, deadline, work, attempted,
                       finds, on_its_way, efforts, hinted_at, is_review))

struct EndedRound {
  std::int64_t id = 0;
  Puzzle puzzle;
  Instant at;
  std::optional<Person> winner;
  /// It timed out and the chat has not been told, so its players go on answering.
  bool unseen = false;
  /// Set if an answer that comes now may still score.
  std::optional<Instant> opened_at;
  /// The hand stays guarded for as long as runners-up can score.
  bool takes_runners_up = false;
  std::vector<Effort> efforts;
  bool is_review = false;
};
BOOST_DESCRIBE_STRUCT(EndedRound, (),
                      (id, puzzle, at, winner, unseen, opened_at, takes_runners_up, efforts,
                       is_review))

struct Standing {
  Person player;
  std::int64_t points = 0;
  std::int64_t wins = 0;
};
BOOST_DESCRIBE_STRUCT(Standing, (), (player, points, wins))

struct DailySolver {
  Person player;
  int hints = 0;
  /// From when they first saw the puzzle.
  Duration taken{};
  int points = 0;
  /// Otherwise their solution had been posted in one of their groups.
  bool is_placed = true;
};

/// A match that is held for this long is stopped, so that its chat can play again.
inline constexpr std::chrono::hours longest_hold{1};

/// A match without an open round pauses, or else waits for the chat to speak.
struct Match {
  int rounds = 0;
  int dealt = 0;
  int unanswered_in_a_row = 0;
  /// The leader first.
  std::vector<Standing> standings;
  std::optional<Instant> resumes_at;
  /// The standings of banned and removed players, kept in case they are let back in.
  std::vector<Standing> barred;
  /// Set from the command `pause` until `resume`. No clock runs meanwhile.
  std::optional<Instant> held_at;
};
BOOST_DESCRIBE_STRUCT(Match, (),
                      (rounds, dealt, unanswered_in_a_row, standings, resumes_at, barred, held_at))

struct ChallengeHand {
  Hand cards;
  /// How many players gave each solution of the solver's list.
  std::vector<int> finds;
};
BOOST_DESCRIBE_STRUCT(ChallengeHand, (), (cards, finds))

/// How far one player has got through a challenge.
struct Entrant {
  Person player;
  /// For each hand that they have had their try at. It is 0 for one that they gave up.
  std::vector<int> points;
  std::optional<Round> round;
};
BOOST_DESCRIBE_STRUCT(Entrant, (), (player, points, round))

/// A match whose players each go at their own pace.
struct Challenge {
  std::vector<ChallengeHand> hands;
  Instant closes_at;
  std::vector<Entrant> entrants;
};
BOOST_DESCRIBE_STRUCT(Challenge, (), (hands, closes_at, entrants))

BOOST_DEFINE_ENUM_CLASS(MatchEnd, finished, stopped, abandoned)

/// How a room's last match ended.
struct Podium {
  MatchEnd why = MatchEnd::finished;
  Match match;
};
BOOST_DESCRIBE_STRUCT(Podium, (), (why, match))

/// How many of their own deals one user has skipped in a row, and when last.
struct Skips {
  std::string user;
  int count = 0;
  Instant at;
};
BOOST_DESCRIBE_STRUCT(Skips, (), (user, count, at))

/// When a group first saw a solution, which is known by its place in the solver's list.
struct Posting {
  int solution = 0;
  Instant at;
};
BOOST_DESCRIBE_STRUCT(Posting, (), (solution, at))

/// This chat's progress on one daily puzzle.
struct DailySheet {
  Date date;
  Hand hand;
  bool shown = false;
  bool solution_shown = false;
  /// A group's first solver.
  std::optional<Person> solver;
  Work work;
  std::optional<Instant> shown_at;
  /// It counts as shown only because its push was queued, and that may yet be refused.
  bool only_queued = false;
  Series series = Series::main;
  std::vector<Posting> posted;
  /// On how many dates in a row before this one a group has solved the puzzle.
  int run_before = 0;
};
BOOST_DESCRIBE_STRUCT(DailySheet, (),
                      (date, hand, shown, solution_shown, solver, work, shown_at, only_queued,
                       series, posted, run_before))

/// The members who have solved a date's puzzle elsewhere, and whom their group is yet to hear of.
struct LeagueNews {
  Date date;
  std::vector<Person> solvers;
  Instant due_at;
};
BOOST_DESCRIBE_STRUCT(LeagueNews, (), (date, solvers, due_at))

struct Subscription {
  std::optional<std::chrono::minutes> time_of_day;
  Date next_date;
  PushTarget voice;
  Weekdays weekdays = every_day;
  /// Unset where the chat's level decides.
  std::optional<Series> series;
};
BOOST_DESCRIBE_STRUCT(Subscription, (), (time_of_day, next_date, voice, weekdays, series))

/// All that a group chooses for its members.
struct GroupChoices {
  ChatSettings settings;
  bool subscribed = false;
  std::optional<std::chrono::minutes> push_time;
  Weekdays push_days = every_day;
  std::optional<Series> push_series;
};
BOOST_DESCRIBE_STRUCT(GroupChoices, (), (settings, subscribed, push_time, push_days, push_series))

/// A wish that waits for a second person.
struct Vote {
  /// The name of the command.
  std::string motion;
  std::string by;
  /// Empty for a vote that lasts as long as its round.
  std::optional<Instant> at;
  /// What a change of settings or subscription would lead to.
  GroupChoices choices;
};
BOOST_DESCRIBE_STRUCT(Vote, (), (motion, by, at, choices))

/// Who last changed one of a group's choices.
struct Chooser {
  std::string choice;
  /// Empty if it is no one person's to undo.
  std::string user;
};
BOOST_DESCRIBE_STRUCT(Chooser, (), (choice, user))

struct ChatState {
  ChatSettings settings;

  PlayOptions order;
  std::int64_t rounds_dealt = 0;
  std::optional<Round> round;
  std::optional<EndedRound> last_round;
  /// The few before the last one, for answers that are late or delayed. The oldest first.
  std::vector<EndedRound> earlier_rounds;
  std::optional<Match> match;
  /// The oldest first.
  std::vector<Hand> recent_hands;
  /// The hand of the last round or daily puzzle: what a bare `hint` or `steps` means.
  std::optional<Puzzle> last_dealt;

  std::vector<DailySheet> daily;
  std::optional<Subscription> subscription;
  /// It outlasts the subscription, so that subscribing anew repeats no push.
  std::optional<Date> last_pushed;

  std::optional<Podium> podium;
  std::optional<Skips> skips;
  /// How many seasons a group has finished.
  int season = 0;
  std::vector<Chooser> choosers;
  std::vector<Vote> votes;
  /// The last few that were asked for of the daily puzzles before yesterday's.
  std::vector<DailySheet> old_dailies;
  /// Where its user's device last said that it is. A zone in the settings comes first.
  std::string device_zone;
  std::optional<LeagueNews> league_news;
  /// That of whoever last asked for the daily puzzle in a group.
  std::optional<PushTarget> league_voice;
  /// A room's, in that mode.
  std::optional<Challenge> challenge;
  /// The room of the last challenge that this chat made.
  std::string last_challenge;

  bool is_held() const { return match && match->held_at; }

  /// The one that is under way, or else a room's last. Null if there is none.
  const Match* latest_match() const {
    if (match) return &*match;
    return podium ? &podium->match : nullptr;
  }
  Match* latest_match() { return const_cast<Match*>(std::as_const(*this).latest_match()); }

  /// When the game next moves by itself.
  std::optional<Instant> next_deadline() const {
    if (is_held()) return *match->held_at + longest_hold;
    if (round) return round->running_deadline();
    return match ? match->resumes_at : std::nullopt;
  }
};
BOOST_DESCRIBE_STRUCT(ChatState, (),
                      (settings, order, rounds_dealt, round, last_round, earlier_rounds, match,
                       recent_hands, last_dealt, daily, subscription, last_pushed, podium, skips,
                       season, choosers, votes, old_dailies, device_zone, league_news, league_voice,
                       challenge, last_challenge))

/// Whether the chat is one child's: its last game was at the kids' level, or that is its setting.
inline bool is_childs(const ChatState& state, const Venue& venue) {
  const bool by_setting = rules_of(state.settings.level).is_gentle && !state.order.level_named;
  return !venue.has_rivals && (by_setting || rules_of(state.order.level).is_gentle);
}

}  // namespace bot24::game
