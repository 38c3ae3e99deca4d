#pragma once

#include "bot/reading/context.hpp"

namespace bot24::reading {

/// Whether a message is for the game, where other features share the chat. `meaning` is what it
/// would mean outside strict mode.
bool is_for_the_game(const Meaning& meaning, const Context& context);

}  // namespace bot24::reading
