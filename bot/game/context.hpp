#pragma once

#include <random>
#include <string>
#include <vector>

#include "bot/game/basics.hpp"
#include "bot/game/effects.hpp"

namespace bot24::game {

/// The operator's choices, for chats that made none.
struct Rules {
  std::chrono::seconds round_length{90};
  std::chrono::minutes daily_time = std::chrono::hours{8};
  std::string daily_zone = "Asia/Shanghai";
  bool names_need_approval = false;
  std::string daily_signature;
};

inline const std::string& zone_of(const ChatState& state, const Rules& rules) {
  if (!state.settings.zone.empty()) return state.settings.zone;
  return state.device_zone.empty() ? rules.daily_zone : state.device_zone;
}

/// The person whose message is being played.
struct Actor {
  Person person;
  Role role = Role::unknown;
  /// That of any push which their command causes.
  PushTarget voice;
  Player record;
  /// How old the message is by the platform's clock, if that is more than rounding explains.
  std::optional<int> message_age;
  bool gets_private_hints = false;
  /// A room's host need not play, and has no seat there until they do.
  bool lacks_seat = false;
};

/// What lies beyond one chat's state, and is too large or too shared to be loaded with it.
class Records {
 public:
  virtual std::mt19937_64& random() = 0;
  virtual std::vector<Standing> ranking(Period period) = 0;
  /// Whether they have points in this group's season.
  virtual bool is_ranked(const std::string& user) = 0;
  /// Whether they have lately asked the bot about that hand, in any chat.
  virtual bool has_looked_up(const std::string& user, const Puzzle& puzzle) = 0;
  virtual Standing totals(const Person& player) = 0;
  /// The record of whoever this direct chat is with.
  virtual Player direct_player() = 0;
  virtual bool is_direct_player_banned() = 0;
  /// It lasts as long as these records.
  virtual const DailyPuzzle& daily_puzzle(Date date) = 0;
  /// When that date's puzzle first came to any chat in which they have played.
  virtual std::optional<Instant> first_shown_to(const std::string& user, Date date) = 0;
  /// The best of today's solvers: a group's members, or else all of the platform's.
  virtual std::vector<DailySolver> daily_ranking() = 0;
  /// Counts one more, and says how many came before.
  virtual std::int64_t count_daily_solver(Date date) = 0;
  /// An `outcome::Room`, or the notice of why there is none.
  virtual Outcome open_room() = 0;
  /// Makes the name theirs alone, unless it is refused.
  virtual std::optional<NameRefusal> claim_name(const Actor& actor, const std::string& name) = 0;

 protected:
  ~Records() = default;
};

/// One chat at one moment: all that a rule may look at, and all that it may change.
struct GameContext {
  const Chat& chat;
  const Rules& rules;
  Records& records;
  Instant now;
  /// Set while an answer is played that was sent before `now`.
  std::optional<Instant> answer_sent_at;
  Reach reach;
  /// Replies wait in the outbox, as pushes always do.
  bool queues_replies = false;
  /// By the chat's own calendar.
  Date today;

  ChatState state;
  /// A room's host is its one admin.
  bool is_room = false;
  /// Whether a group's match pauses between rounds, unless the chat has chosen.
  bool usually_pauses = false;
  /// Where this chat can reach the web game, without a last slash. Empty if it cannot.
  std::string_view page_url;
  /// Its players are the web game's visitors, who may have made rooms.
  bool is_on_page = false;
  /// The record of whoever is making a move. Null during any other event.
  Player* mover = nullptr;
  Effects effects;

  Date yesterday() const { return today - one_day; }
  const DailyPuzzle& todays_puzzle() const { return records.daily_puzzle(today); }
  const DailyPuzzle& yesterdays_puzzle() const { return records.daily_puzzle(yesterday()); }
  /// In a direct chat.
  Player player() const { return mover != nullptr ? *mover : records.direct_player(); }
  /// A banned player's direct chat gets none.
  bool gets_pushes() const { return chat.group || !records.is_direct_player_banned(); }
  /// The moment by which an answer counts.
  Instant answered_at() const { return answer_sent_at.value_or(now); }
  void tell(Outcome outcome) { effects.outcomes.push_back(std::move(outcome)); }
};

}  // namespace bot24::game
