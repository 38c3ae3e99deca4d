#pragma once

#include "bot/game/context.hpp"

/// A room in which everyone plays the same hands at their own pace, with one try at each.
namespace bot24::game {

inline constexpr std::chrono::days challenge_length{7};

/// The room of the challenge that this chat asks for.
NewRoom make_challenge(const GameContext& context, const intent::Challenge& wish);

/// Null before their first hand.
const Entrant* entrant_in(const Challenge& challenge, const Person& player);

/// How many of the hands, from the first, that player may see the solutions of.
std::size_t hands_revealed_to(const Challenge& challenge, const Person& player, Instant now);

}  // namespace bot24::game
