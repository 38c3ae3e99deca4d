#pragma once

#include <functional>

#include "bot/game/context.hpp"
#include "bot/game/news.hpp"

/// All that can happen to a chat.
namespace bot24::game::event {

struct Move {
  Actor actor;
  /// The command's rule, which finds the actor in the context.
  std::function<void()> rule;
};

/// These may come at any time, and do nothing unless they are due.
struct Deadline {};
struct DailyTime {};
struct LeagueTime {};

/// A member of this group's league has solved a daily puzzle in another chat.
struct SolvedElsewhere {
  DailyResult result;
};

/// A queued message has left the outbox.
struct Delivered {
  enum class How { sent, with_a_reply, refused };

  News news;
  How how;
  Instant at;
};

/// The bot is blocked or removed.
struct Left {};

struct Forgotten {
  std::string user;
};

/// The owner or a room's maker has shut a player out, or has let them back in.
struct Barred {
  std::string user;
  bool is_lifted = false;
};

/// A room's player goes on as another visitor, who may have played there too.
struct SeatMoved {
  std::string from;
  std::string to;
  /// Otherwise some hand was solved by both, and only the better score counts.
  bool adds_points = true;
};

/// Someone has merged cards in that round, which is therefore not deserted.
struct Attempted {
  std::int64_t round = 0;
};

/// These are the players whom a room is waiting for.
struct RollCall {
  std::vector<std::string> players;
};

}  // namespace bot24::game::event

namespace bot24::game {

/// No timer is rightly due further ahead than this, whatever the zones.
inline constexpr std::chrono::days max_timer_lead{4};

using Event = std::variant<event::Move, event::Deadline, event::DailyTime, event::LeagueTime,
                           event::SolvedElsewhere, event::Delivered, event::Left, event::Forgotten,
                           event::Barred, event::SeatMoved, event::Attempted, event::RollCall>;

/// The one way into the rules. It changes `context.state`, and returns all else that follows.
Effects take_turn(GameContext& context, const Event& event);

/// Whether a roll call of these players would end the round.
bool have_all_answered(const ChatState& state, const std::vector<std::string>& players);

/// False for a queued message that the chat has no more use for.
bool is_worth_sending(const GameContext& context, const News& news);

/// Whether the rules need to hear that such a message was delivered.
bool awaits_delivery(const News& news, Reach reach);

}  // namespace bot24::game
