#pragma once

#include "bot/game/context.hpp"

/// What follows a round.
namespace bot24::game {

/// Has a new match wait a moment for its first hand.
void count_down(GameContext& context);

/// These close the open round, and move its match on.
void end_with_winner(GameContext& context, const Person& winner);
void end_without_winner(GameContext& context, outcome::RoundOver::Why why);

/// Ends the open round, or a match's pause, if its time is up.
void pass_deadline(GameContext& context);

/// Goes on with a match that pauses or waits.
void resume_match(GameContext& context);
/// Goes on with a match that was held, with the time that its round had left.
void release_match(GameContext& context);
void end_match(GameContext& context, MatchEnd why);

std::chrono::seconds pause_length(const GameContext& context);
bool is_in_pausing_match(const GameContext& context);

}  // namespace bot24::game
