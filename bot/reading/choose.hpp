#pragma once

#include "bot/reading/context.hpp"

namespace bot24::reading {

/// `called` is a group's message that opens with the game's name, or with a `/` and no command.
enum class Heard { not_at_all, overheard, called, addressed };

Heard how_it_is_heard(const Context& context);

/// Takes the reading that explains the message best, and asks about whatever that leaves over if
/// it could matter. `fault` is why the text cannot be read at all.
Meaning choose(const Context& context, Heard heard, std::optional<Complaint> fault);

}  // namespace bot24::reading
