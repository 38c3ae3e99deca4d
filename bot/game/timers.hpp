#pragma once

#include "bot/game/context.hpp"

namespace bot24::game {

/// Brings back the timers that were set under a clock which has since been set back.
void clamp_timers(GameContext& context);

}  // namespace bot24::game
