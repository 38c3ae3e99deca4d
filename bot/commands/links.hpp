#pragma once

#include "bot/commands/turn.hpp"

/// The commands that give a link to the page.
namespace bot24::commands {

/// False, and the chat is told why, if it cannot be given a link.
bool can_link(game::GameContext& game, const Notice& without_page);

void offer_room(Turn& turn, const intent::Room& wish);
void offer_worksheet(Turn& turn, const intent::Worksheet& wish);

}  // namespace bot24::commands
