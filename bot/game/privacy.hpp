#pragma once

#include "bot/game/context.hpp"

namespace bot24::game {

/// Every place where a chat's games name the user.
std::vector<Person*> mentions_of(ChatState& state, const std::string& user);

/// Takes every trace of a user out of the chat's state. A group's game stays playable.
void forget(GameContext& context, const std::string& user);

}  // namespace bot24::game
