#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bot/game/basics.hpp"

/// What the game remembers of a chat. The store saves these fields by name.
namespace bot24::game {

struct Person {
  std::string id;
  std::string name;

  bool operator==(const Person&) const = default;
};

struct ChatSettings {
  /// Empty or unset where the chat chose nothing and the service's default holds.
  std::string language;
  std::string zone;
  /// 0 turns the clock off.
  std::optional<int> seconds;
  Level level = Level::any;
  int highest_card = 13;
  bool powers = false;
  bool traps = false;
  Listen listen = Listen::all;

  bool operator==(const ChatSettings&) const = default;
};

/// Where and how to speak when nobody has just asked.
struct Voice {
  std::string language;
  std::string thread;

  bool operator==(const Voice&) const = default;
};

/// What the last `play` asked for.
struct Order {
  Level level = Level::any;
  bool find_all = false;
  std::string starter;
  Voice voice;
  /// The level was named, and not taken from the chat's settings.
  bool level_named = false;
  /// Who has asked to stop, and waits for a second voice.
  std::optional<std::string> stop_vote;

  bool operator==(const Order&) const = default;
};

struct Find {
  /// Its place in the solver's list.
  int solution = 0;
  Person by;

  bool operator==(const Find&) const = default;
};

struct Round {
  Puzzle puzzle;
  bool own_hand = false;
  /// Whether, for all that the players know, it could have no solution.
  bool may_be_trap = false;
  Instant opened_at;
  std::optional<Instant> deadline;
  int hints = 0;
  bool attempted = false;
  std::vector<Find> finds;
  /// Who has asked to skip it, and waits for a second voice.
  std::optional<std::string> skip_vote;
  /// In a direct chat: the messages with the true steps that the next one may continue.
  std::string steps_so_far;
  /// The message that deals it has not left the outbox yet.
  bool on_its_way = false;

  /// No clock runs on a hand that nobody has seen. An answer or a hint shows that someone has.
  bool is_unseen() const { return on_its_way && !attempted && hints == 0; }
  std::optional<Instant> running_deadline() const { return is_unseen() ? std::nullopt : deadline; }

  bool operator==(const Round&) const = default;
};

struct EndedRound {
  Puzzle puzzle;
  Instant at;
  std::optional<Person> winner;
  /// It timed out and the chat has not been told, so its players go on answering.
  bool unseen = false;

  bool operator==(const EndedRound&) const = default;
};

struct Standing {
  Person player;
  std::int64_t points = 0;
  std::int64_t wins = 0;

  bool operator==(const Standing&) const = default;
};

/// A match without an open round waits for the chat to speak.
struct Match {
  int rounds = 0;
  int dealt = 0;
  int unanswered_in_a_row = 0;
  /// The leader first.
  std::vector<Standing> standings;

  bool operator==(const Match&) const = default;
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

  bool operator==(const DailySheet&) const = default;
};

struct Subscription {
  std::optional<std::chrono::minutes> time_of_day;
  Date next_date;
  Voice voice;

  bool operator==(const Subscription&) const = default;
};

struct ChatState {
  ChatSettings settings;

  Order order;
  std::optional<Round> round;
  std::optional<EndedRound> last_round;
  /// Those that ended only moments before the last one.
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

  bool operator==(const ChatState&) const = default;
};

}  // namespace bot24::game
