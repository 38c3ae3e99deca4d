#pragma once

#include "bot/commands/turn.hpp"

/// What a chat does with a challenge, which is played on the page.
namespace bot24::commands {

void offer_challenge(Turn& turn, const intent::Challenge& wish);
void show_standings(Turn& turn, const intent::Standings& wish);

}  // namespace bot24::commands
