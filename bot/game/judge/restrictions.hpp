#pragma once

#include "bot/game/exercise.hpp"
#include "bot/game/judge/attempt.hpp"

namespace bot24::game {

/// The exercise with the numbers that the attempt has chosen, where it leaves a choice: some of
/// them, or a missing card.
Exercise as_attempted(Exercise exercise, const Attempt& attempt);

/// The exercise's restrictions that a right answer breaks.
solver::Restrictions restrictions_broken(const Attempt& attempt, const Exercise& exercise);

}  // namespace bot24::game
