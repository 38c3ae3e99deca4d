#pragma once

#include <optional>

#include "bot/reading/command.hpp"

namespace bot24::reading {

/// Reads a group's message that neither addresses the bot nor is a `/` command of its own.
/// Nearly all of them are chatter.
Meaning overhear(Tokens tokens, const std::optional<Command>& command, const Context& context);

/// Silence, unless it is arithmetic about one of the chat's hands, and no date, score or address.
Meaning overhear_answer(Tokens tokens, const Situation& situation);

/// Reads a `/` that no command follows. It is for the bot only before an answer: `/1*2*3*4`.
Meaning overhear_slash(Tokens tokens, const Situation& situation);

/// Reads a follow-up in full after a `/` or the game's name, such as `/why`.
Meaning overhear_follow_up(Tokens phrases, Tokens tokens, const Context& context);

}  // namespace bot24::reading
