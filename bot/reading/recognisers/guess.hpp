#pragma once

#include "bot/reading/context.hpp"

namespace bot24::reading {

/// "3", or "it is 3", in reply to a hint's "What goes in the box?".
std::optional<game::intent::Guess> guess_in(Tokens tokens);

/// Where its sender may have had a hint.
Recogniser recognise_guess;

}  // namespace bot24::reading
