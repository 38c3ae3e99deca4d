#pragma once

#include "bot/game/basics.hpp"

namespace bot24::game {

/// An answer as it was typed: one expression, or working in steps.
struct Attempt {};

}  // namespace bot24::game
