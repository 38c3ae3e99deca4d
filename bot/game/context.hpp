#pragma once

#include <array>
#include <random>
#include <string>
#include <vector>

#include "bot/game/effects.hpp"
#include "bot/game/question.hpp"

namespace bot24::game {

/// The operator's choices, for chats that made none.
struct Rules {
  std::chrono::seconds round_length{90};
  std::chrono::minutes daily_time = std::chrono::hours{8};
  std::string daily_zone = "Asia/Shanghai";
  bool names_need_approval = false;
  std::string daily_signature;
};

/// `device_zone` is a newer one than the state's, if the message brings one.
inline const std::string& zone_of(const ChatState& state, const Rules& rules,
                                  const std::string* device_zone = nullptr) {
  if (!state.settings.zone.empty()) return state.settings.zone;
  if (device_zone != nullptr && !device_zone->empty()) return *device_zone;
  return state.device_zone.empty() ? rules.daily_zone : state.device_zone;
}

/// The person whose message is being played.
struct Actor {
  Person person;
  Role role = Role::unknown;
  /// The language and thread for pushes that this command causes.
  PushTarget voice;
  Player record;
  Memo memo;
  Shown shown;
  /// How old the message is by the platform's clock, if that is more than rounding explains.
  std::optional<int> message_age;
  /// The date in the zone where their device was before this move.
  std::optional<Date> date_left_behind;
  /// A hint would reach only them, though they have rivals.
  bool gets_private_hints = false;
  /// A room's host need not play, and has no seat there until they do.
  bool lacks_seat = false;
  /// They have asked that this group hear nothing of their daily puzzles.
  bool has_left_league = false;
  /// The answer to a question that takes too long to find during the turn.
  std::optional<std::pair<Question, Outcome>> searched;
};

template <class Entry>
struct Placed {
  /// How many are ahead.
  std::size_t ahead = 0;
  Entry entry;
};

struct JoinedGroup {
  std::string zone;
  bool has_left_league = false;
};

struct NewRoom {
  ChatState state;
  /// It does not expire before then, however idle.
  Instant kept_until;
};

/// What lies beyond one chat's state, and is too large or too shared to be loaded with it.
class Records {
 public:
  virtual std::mt19937_64& random() = 0;
  /// The best in the period that has this date.
  virtual std::vector<Standing> ranking(Period period, Date date) = 0;
  /// Empty if they have not scored in it.
  virtual std::optional<Placed<Standing>> place_of(const Person& player, Period period,
                                                   Date date) = 0;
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
  /// That date's sheets in their direct chats, and in the groups where they play.
  virtual std::vector<DailySheet> sheets_seen_by(const std::string& user, Date date) = 0;
  /// The best of a date's solvers, in a group's league or else on the whole platform. Those
  /// without a place come last.
  virtual std::vector<DailySolver> daily_ranking(Date date) = 0;
  virtual std::int64_t daily_ranking_size(Date date) = 0;
  virtual std::optional<Placed<DailySolver>> daily_place_of(const Person& player, Date date) = 0;
  /// Whether it is still that date in one of their leagues, whose zone may be another.
  virtual bool is_today_in_a_league(const std::string& user, Date date) = 0;
  /// What this group's button sends in a direct chat.
  virtual std::string league_code() = 0;
  /// Makes the sender a member of that group's league, unless they have left it, and gives the
  /// group. Empty if no group has the code.
  virtual std::optional<JoinedGroup> join_by_code(const std::string& code) = 0;
  /// For the sender: in this group, or from a direct chat in all of theirs.
  virtual void set_membership(bool is_member) = 0;
  /// Empty where a group would know the sender without one.
  virtual std::string issue_receipt(const Solve& solve) = 0;
  /// Empty if there is none such, or someone else has claimed it.
  virtual std::optional<Solve> find_receipt(const std::string& code) = 0;
  virtual void claim_receipt(const std::string& code) = 0;
  /// Counts one more, and says how many came before.
  virtual std::int64_t count_daily_solver(Date date) = 0;
  /// The id of a new room, which belongs to `maker` or else to the first who opens it. Empty if no
  /// more can be made.
  virtual std::optional<std::string> open_room(const std::string& maker, const NewRoom& room) = 0;
  /// Whoever has it can read that room's results.
  virtual std::string results_key(const std::string& room) = 0;
  /// Its players have ids by which this chat can name them. Empty if it has expired.
  virtual std::optional<ChatState> room_state(const std::string& room) = 0;
  /// Tells the owner that a link was asked for, and that there is no address to start it with.
  virtual void report_missing_url() = 0;
  /// Makes the name theirs alone, unless it is refused.
  virtual std::optional<NameRefusal> claim_name(const Actor& actor, const std::string& name) = 0;

 protected:
  ~Records() = default;
};

/// One chat at one moment: all that a rule may look at, and all that it may change.
struct GameContext {
  const Chat& chat;
  const Venue& venue;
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
  /// The web game is turned on.
  bool has_page = false;
  /// Where this chat can reach the web game, without a last slash. Empty if it cannot.
  std::string_view page_url;
  /// The chat's players are the web game's visitors, who may have made rooms.
  bool is_on_page = false;
  /// Whoever is making a move. Null during any other event.
  Actor* actor = nullptr;
  Effects effects;

  Date yesterday() const { return today - one_day; }
  Instant midnight() const { return local_instant(today + one_day, {}, zone_of(state, rules)); }
  DailyPuzzle daily_puzzle(Date date, Series series) const {
    return series == Series::kids ? kids_daily_puzzle(date) : records.daily_puzzle(date);
  }
  /// The daily puzzles that still count for a streak.
  std::array<DailyPuzzle, 4> current_dailies() const {
    return {daily_puzzle(today, Series::main), daily_puzzle(yesterday(), Series::main),
            daily_puzzle(today, Series::kids), daily_puzzle(yesterday(), Series::kids)};
  }
  /// The one that a bare `daily` means.
  Series usual_series() const { return rules_of(state.settings.level).daily; }
  bool has_daily_on(Date date) const { return date >= first_daily_date && date <= today; }
  /// Whether the actor's hints on that date's puzzle are their own, and follow them between chats.
  bool keeps_own_hints(Date date) const {
    return date >= yesterday() && (!venue.has_rivals || actor->gets_private_hints);
  }
  /// The record of a direct chat's player.
  Player player() const { return actor != nullptr ? actor->record : records.direct_player(); }
  /// A banned player's direct chat gets none.
  bool gets_pushes() const { return venue.has_members || !records.is_direct_player_banned(); }
  /// The moment by which an answer counts.
  Instant answered_at() const { return answer_sent_at.value_or(now); }
  /// During a move.
  Scene scene() const {
    const auto hands = hands_in_play(state, zone_of(state, rules), answered_at());
    return {state, venue, actor->memo, actor->shown, hands, answered_at(), this};
  }
  void tell(Outcome outcome) { effects.outcomes.push_back(std::move(outcome)); }
};

}  // namespace bot24::game
