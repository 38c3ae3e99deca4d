#pragma once

#include "bot/game/turn.hpp"

namespace bot24::game {

/// Makes one player of the two, under the id that the seat moves to.
void move_seat(ChatState& state, const event::SeatMoved& seat);

}  // namespace bot24::game
