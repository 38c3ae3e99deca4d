#pragma once

#include "bot/game/context.hpp"

namespace bot24::game {

/// The actor has answered rightly, after the round ended.
void score_late(GameContext& context, const EndedRound& ended, const Right& right);
void call_trap_late(GameContext& context, const EndedRound& ended);

/// Names the last round's runners-up, at the end of a match's pause.
void tell_runners_up(GameContext& context);

}  // namespace bot24::game
