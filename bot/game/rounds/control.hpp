#pragma once

#include "bot/game/context.hpp"

/// Who may start, skip, pause and stop a game, and when.
namespace bot24::game {

inline Notice no_round() { return {"notice.no_round", {"play"}}; }

/// Whether the actor may end a round or a match without a second vote.
bool is_in_charge(const GameContext& context);

/// Whether the group's `hours` allow games just now.
bool is_within_hours(const GameContext& context);

/// Why the actor may not start a game just now, if that is so.
std::optional<Outcome> bar_on_starting(const GameContext& context);

/// True, and the actor is told so, if the match is paused.
bool is_on_hold(GameContext& context);

void start_play(GameContext& context, const intent::Play& play);
/// Deals a hand like the last, skipping the open one first. It resumes a paused match.
void play_next(GameContext& context, const intent::Next& next);
void skip_round(GameContext& context);
void stop_match(GameContext& context, const intent::Stop& stop);
void pause_match(GameContext& context, const intent::Pause& pause);
void resume_play(GameContext& context, const intent::Resume& resume);

/// Closes the open round without a word, if its mode lets it give way to another game.
void put_round_aside(GameContext& context);

}  // namespace bot24::game
