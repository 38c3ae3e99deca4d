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
  bool round_dealt = false;
  bool round_ended = false;

  /// Points and wins to add to the chat's scores.
  std::vector<Standing> awards;
  std::vector<PlayerChange> players;
  /// The efforts that changed, each with its round's id.
  std::vector<std::pair<std::int64_t, Effort>> efforts;
  /// To be entered in the ranking of its date.
  std::optional<std::pair<Date, DailySolver>> daily_solver;
  /// What to remember of the sender: a new memo, and the hands that they have had help with.
  std::optional<Memo> memo;
  std::vector<Puzzle> looked_up;
};

}  // namespace bot24::game
