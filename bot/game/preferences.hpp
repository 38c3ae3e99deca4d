#pragma once

#include "bot/game/intent.hpp"
#include "bot/game/table.hpp"

namespace bot24::game {

/// Changes the chat's settings that are given, and tells them all.
void apply_settings(Table& table, Actor& actor, const intent::Set& set);

}  // namespace bot24::game
