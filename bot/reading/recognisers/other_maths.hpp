#pragma once

#include "bot/reading/context.hpp"

namespace bot24::reading {

/// A word problem or a sum that has nothing to do with the game.
Recogniser recognise_other_maths;

}  // namespace bot24::reading
