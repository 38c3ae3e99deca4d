#pragma once

#include "bot/game/context.hpp"

/// What the open round adds to the record of someone who plays it alone.
namespace bot24::game {

/// The actor has solved it with that answer.
outcome::Practised enter_solved(GameContext& context, const Right& right);

outcome::Practised enter_given_up(GameContext& context);

/// The hands to review or print. A daily puzzle that still counts is left out, since its solution
/// would be shown.
std::vector<MissedHand> missed_hands(const GameContext& context, const Player& record);

}  // namespace bot24::game
