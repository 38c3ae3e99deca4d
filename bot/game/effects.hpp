#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bot/game/outcome.hpp"
#include "bot/game/player.hpp"

namespace bot24::game {

/// What a message to a chat is about. Its delivery names this again.
struct Topic {
  /// The numbers are stored.
  enum class Kind {
    reply = 0,
    wrong_answer = 1,
    timeout = 2,
    daily = 3,
    deal = 4,
    busy = 5,
    /// A win, a fine, or the end of a round or a match, with no new hand.
    result = 6,
    /// A right answer that someone else gave first, or that came after its round.
    runner_up = 7,
    /// A wrong answer to a round that is over.
    late_mistake = 8,
    ranking = 9,
    /// A runner-up's answer that scored.
    runner_up_points = 10,
  };

  Kind kind = Kind::reply;
  /// The round's id, a daily puzzle's number, or a ranking's period.
  std::int64_t subject = 0;

  /// Whether players in the middle of a game are waiting for it.
  bool is_game() const {
    return kind == Kind::deal || kind == Kind::result || kind == Kind::timeout ||
           kind == Kind::wrong_answer || kind == Kind::runner_up || kind == Kind::runner_up_points;
  }
  /// A verdict that changes nothing for the other players.
  bool is_minor_verdict() const {
    return kind == Kind::wrong_answer || kind == Kind::runner_up ||
           kind == Kind::runner_up_points || kind == Kind::late_mistake;
  }
};

struct Push {
  PushTarget target;
  Instant expires_at;
};

struct PlayerChange {
  std::string id;
  /// Empty if the player is to be forgotten.
  std::optional<Player> record;
};

/// All that comes of one event, besides the chat's new state.
struct Effects {
  /// One message to the chat.
  std::vector<Outcome> outcomes;
  Topic topic;
  /// Set if that message answers nobody.
  std::optional<Push> push;
  /// The verdicts on its wrong answers are no longer worth sending.
  bool round_ended = false;

  /// Points and wins to add to the chat's scores.
  std::vector<Standing> awards;
  std::vector<PlayerChange> players;
  /// Those that changed, each with its round's id.
  std::vector<std::pair<std::int64_t, Effort>> efforts;
  /// To be entered in the ranking of its date.
  std::optional<std::pair<Date, DailySolver>> daily_solver;
};

}  // namespace bot24::game
