#pragma once

#include "bot/game/intent.hpp"
#include "bot/game/table.hpp"

namespace bot24::game {

/// Asks for confirmation first. Asking again as the very next thing confirms too.
void ask_to_forget(Table& table, Actor& actor, const intent::Forget& wish);

/// Everyone whom a reply in this chat could name.
std::vector<Person> people_in(const ChatState& state);

/// Takes every trace of a user out of a group's state, and leaves its game playable.
void erase_from(ChatState& state, const std::string& user);

}  // namespace bot24::game
