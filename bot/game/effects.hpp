#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bot/game/outcome.hpp"
#include "bot/game/player.hpp"

namespace bot24::game {

struct Push {
  PushTarget target;
  Instant expires_at;
};

struct DailyResult {
  Person player;
  Solve solve;
  int points = 0;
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
  /// Set if that message answers nobody.
  std::optional<Push> push;
  /// The hands that were dealt, each with its round's id.
  std::vector<std::pair<std::int64_t, Hand>> deals;
  bool round_ended = false;

  /// Points and wins to add to the chat's scores.
  std::vector<Standing> awards;
  std::vector<PlayerChange> players;
  /// The efforts that changed, each with its round's id.
  std::vector<std::pair<std::int64_t, Effort>> efforts;
  /// To be entered in the platform's ranking of its date, and in the solver's other leagues.
  std::optional<DailyResult> daily_result;
  /// To be entered in this group's ranking of its date.
  std::optional<DailyResult> league_result;
  /// Won in another chat, and so already in the player's own totals.
  std::optional<Standing> shared_award;
  /// What to remember of the sender: a new memo, and the hands that they have had help with.
  std::optional<Memo> memo;
  std::vector<Puzzle> looked_up;
};

}  // namespace bot24::game
