#pragma once

#include <optional>

#include "bot/reading/command.hpp"

namespace bot24::reading {

/// Whether a message is for the game, where other features share the chat.
enum class Claim { ours, ours_with_a_hand, the_hosts };

/// `meaning` is what it would mean outside strict mode.
Claim claim_on(const Meaning& meaning, Tokens tokens, Tokens phrases,
               const std::optional<Command>& command, const Context& context);

}  // namespace bot24::reading
