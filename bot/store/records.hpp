#pragma once

#include <string>
#include <string_view>

#include "bot/game/player.hpp"
#include "bot/game/state.hpp"

/// The game's values as they are stored. What cannot be decoded is left at its default.
namespace bot24::store {

std::string encode(const game::ChatState& state);
std::string encode(const game::Player& player);
std::string encode(const game::Hand& hand);

game::ChatState decode_chat(std::string_view text);
game::Player decode_player(std::string_view text);
game::Hand decode_hand(std::string_view text);

}  // namespace bot24::store
