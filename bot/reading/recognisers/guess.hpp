#pragma once

#include "bot/reading/context.hpp"

namespace bot24::reading {

/// "3", or "it is 3", in reply to a hint's "What goes in the box?".
Recogniser recognise_guess;

}  // namespace bot24::reading
