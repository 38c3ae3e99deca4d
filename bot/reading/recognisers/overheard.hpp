#pragma once

#include "bot/reading/context.hpp"

/// For a group's messages that do not address the bot. Nearly all of them are chatter.
namespace bot24::reading {

Recogniser overhear_hand, overhear_command, overhear_answer, overhear_follow_up;

/// Empty unless it is arithmetic about one of the chat's hands, and no date, score or address.
std::optional<game::intent::Answer> answer_to_a_hand(Tokens tokens, const Situation& situation);

}  // namespace bot24::reading
