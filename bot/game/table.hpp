#pragma once

#include <random>
#include <string>
#include <vector>

#include "bot/game/chat.hpp"
#include "bot/game/outcome.hpp"
#include "bot/game/player.hpp"

namespace bot24::game {

/// The operator's choices, for chats that made none.
struct Rules {
  std::chrono::seconds round_length{90};
  std::chrono::minutes daily_time = std::chrono::hours{8};
  std::string daily_zone = "Asia/Shanghai";
};

inline const std::string& zone_of(const ChatState& state, const Rules& rules) {
  return state.settings.zone.empty() ? rules.daily_zone : state.settings.zone;
}

/// The person whose message is being played.
struct Actor {
  Person person;
  Role role = Role::unknown;
  /// The language of their command, in which any push that it causes will be.
  std::string language;
  Player record;
};

/// One chat at one moment: all that a rule may look at, and all that it may change.
struct Table {
  const Chat& chat;
  const Rules& rules;
  Instant now;
  Reach reach;
  std::mt19937_64& random;
  /// By the chat's own calendar.
  DailyPuzzle today;
  DailyPuzzle yesterday;

  ChatState state;
  std::vector<Outcome> outcomes;
  /// Points and wins to add to the chat's scores.
  std::vector<Standing> awards;

  void tell(Outcome outcome) { outcomes.push_back(std::move(outcome)); }
};

}  // namespace bot24::game
