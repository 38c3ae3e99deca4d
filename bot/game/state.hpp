#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "bot/game/basics.hpp"
#include "bot/game/rounds/modes/mode_name.hpp"

/// What the game remembers of a chat. The store saves these fields by name, and keeps in `unknown`
/// those that a newer version wrote.
namespace bot24::game {

/// No push or queued reply is delivered later than this.
inline constexpr std::chrono::hours push_lifetime{24};

/// Their name is looked up each time that it is shown. The id is empty after `forget me`.
struct Person {
  std::string id;

  bool operator==(const Person&) const = default;
};

/// A part of each day, which may run past midnight. With equal ends it is the whole day.
struct Hours {
  std::chrono::minutes from{};
  std::chrono::minutes to{};

  bool is_all_day() const { return from == to; }
  bool operator==(const Hours&) const = default;
};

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
  std::string unknown;

  bool operator==(const ChatSettings&) const = default;
};

/// Where and how to speak when nobody has just asked.
struct PushTarget {
  std::string language;
  std::string thread;
  /// The message that asked for it was in strict mode.
  bool strict = false;
  std::string unknown;

  bool operator==(const PushTarget&) const = default;
};

/// What the last `play` asked for.
struct PlayOptions {
  Level level = Level::any;
  ModeName mode = ModeName::first_wins;
  std::string starter;
  PushTarget voice;
  /// The level was named, and not taken from the chat's settings.
  bool level_named = false;
  /// Who has asked to stop during this round, and waits for a second vote.
  std::optional<std::string> stop_vote;
  /// How many seconds old its message seemed. So much of an answer's age is put down to the
  /// platform's clock, and not to a delay.
  std::optional<int> clock_lag;
  int target = usual_target;
  std::string unknown;

  bool operator==(const PlayOptions&) const = default;
};

struct Find {
  /// Its place in the solver's list.
  int solution = 0;
  Person by;
  std::string unknown;

  bool operator==(const Find&) const = default;
};

/// What one player has done in one round.
struct Effort {
  Person player;
  /// Those that they asked for themselves.
  int hints = 0;
  /// Set once they have answered rightly.
  std::optional<Duration> taken;
  int points = 0;
  /// Its place in the solver's list.
  std::optional<int> solution;
  /// Their right answer did not count, so nobody need wait for another.
  bool looked_up = false;
  std::string unknown;

  bool operator==(const Effort&) const = default;
};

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
  /// The highest that the whole chat was shown.
  int hints = 0;
  bool attempted = false;
  std::vector<Find> finds;
  /// Who has asked to skip it, and waits for a second vote.
  std::optional<std::string> skip_vote;
  /// In a direct chat: the messages with the true steps that the next one may continue.
  std::string steps_so_far;
  /// The message that deals it has not left the outbox yet.
  bool on_its_way = false;
  std::vector<Effort> efforts;
  std::optional<Instant> hinted_at;
  /// Its player once missed it in practice.
  bool is_review = false;
  std::string unknown;

  /// No clock runs on a hand that nobody has seen. An answer or a hint shows that someone has.
  bool is_unseen() const { return on_its_way && !attempted && hints == 0 && efforts.empty(); }
  /// A hand that never arrives ends once its message has expired.
  std::optional<Instant> running_deadline() const {
    return deadline && is_unseen() ? *deadline + push_lifetime : deadline;
  }

  bool operator==(const Round&) const = default;
};

struct EndedRound {
  std::int64_t id = 0;
  Puzzle puzzle;
  Instant at;
  std::optional<Person> winner;
  /// It timed out and the chat has not been told, so its players go on answering.
  bool unseen = false;
  /// Set if an answer that comes now may still score.
  std::optional<Instant> opened_at;
  /// Its hand stays guarded for as long as runners-up can score.
  bool takes_runners_up = false;
  std::vector<Effort> efforts;
  bool is_review = false;
  std::string unknown;

  bool operator==(const EndedRound&) const = default;
};

struct Standing {
  Person player;
  std::int64_t points = 0;
  std::int64_t wins = 0;

  bool operator==(const Standing&) const = default;
};

struct DailySolver {
  Person player;
  int hints = 0;
  /// From when they first saw the puzzle.
  Duration taken{};
  int points = 0;
};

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
  std::string unknown;

  bool operator==(const Match&) const = default;
};

enum class MatchEnd { finished, stopped, abandoned };

/// How a room's last match ended.
struct Podium {
  MatchEnd why = MatchEnd::finished;
  Match match;
  std::string unknown;

  bool operator==(const Podium&) const = default;
};

/// What one user has done so many times in a row, and when last.
struct Repeats {
  std::string user;
  int count = 0;
  Instant at;

  bool operator==(const Repeats&) const = default;
};

/// What one day's puzzle has met in this chat.
struct DailySheet {
  Date date;
  Hand hand;
  bool shown = false;
  bool solution_shown = false;
  /// These two are kept for groups. In a direct chat they belong to the player.
  std::optional<Person> solver;
  int hints = 0;
  std::optional<Instant> shown_at;
  /// It counts as shown only because its push was queued, and that may yet be refused.
  bool only_queued = false;
  std::string unknown;

  bool operator==(const DailySheet&) const = default;
};

struct Subscription {
  std::optional<std::chrono::minutes> time_of_day;
  Date next_date;
  PushTarget voice;
  std::string unknown;

  bool operator==(const Subscription&) const = default;
};

/// All that a group chooses for its members.
struct GroupChoices {
  ChatSettings settings;
  bool subscribed = false;
  std::optional<std::chrono::minutes> push_time;

  bool operator==(const GroupChoices&) const = default;
};

/// A change that waits for a second person.
struct Proposal {
  GroupChoices choices;
  std::string by;
  Instant at;

  bool operator==(const Proposal&) const = default;
};

/// Who last changed one of a group's choices.
struct Chooser {
  std::string choice;
  /// Empty if it is no one person's to undo.
  std::string user;

  bool operator==(const Chooser&) const = default;
};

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
  /// Skips of their own deals.
  std::optional<Repeats> skips;
  /// How many seasons a group has finished.
  int season = 0;
  /// Who was asked to confirm a new season, and who has confirmed and waits for a second person.
  std::optional<Repeats> season_requests;
  std::optional<Repeats> season_vote;
  std::vector<Chooser> choosers;
  /// At most one of each member's.
  std::vector<Proposal> proposals;
  /// The last that was asked for of the daily puzzles before yesterday's.
  std::optional<DailySheet> old_daily;
  /// Where its user's device last said that it is. A zone in the settings comes first.
  std::string device_zone;
  std::string unknown;

  /// The one that is under way, or else a room's last. Null if there is none.
  const Match* latest_match() const {
    if (match) return &*match;
    return podium ? &podium->match : nullptr;
  }
  Match* latest_match() { return const_cast<Match*>(std::as_const(*this).latest_match()); }

  /// When the game next moves by itself.
  std::optional<Instant> next_deadline() const {
    if (round) return round->running_deadline();
    return match ? match->resumes_at : std::nullopt;
  }

  bool operator==(const ChatState&) const = default;
};

}  // namespace bot24::game
