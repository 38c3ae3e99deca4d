#pragma once

#include "bot/service/context.hpp"

namespace bot24::service {

// These throw if the store fails.
/// Erases old messages, expired pushes and idle rooms.
awaitable<void> prune(Context& context);
/// Erases past rankings and old results, after moving the store's believed time on by a step.
awaitable<void> prune_earned(Context& context, game::Duration max_step);

/// Does both until the service stops, and logs a jump of the wall clock.
awaitable<void> keep_pruning(Context& context);

}  // namespace bot24::service
