#pragma once

#include "bot/game/context.hpp"

/// What a player does with a hand, each written once for every kind of `Subject`.
namespace bot24::game {

void answer(GameContext& context, const intent::Answer& answer);
void mark_page(GameContext& context, const intent::MarkPage& page);
void judge_guess(GameContext& context, const intent::Guess& guess);
void claim_impossible(GameContext& context, const intent::Impossible& claim);
/// Gives the hints and the solutions that may be given.
void ask(GameContext& context, const intent::Ask& ask);
/// Skips the open round, or else asks for the working of the hand that its sender has.
void give_up(GameContext& context, const intent::Skip& skip);

}  // namespace bot24::game
