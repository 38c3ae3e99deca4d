#pragma once

#include "bot/service/context.hpp"

namespace bot24::service {

/// Erases what is old. Throws if the store fails.
awaitable<void> prune(Context& context);

/// Does that every few seconds until the service stops, and logs a jump of the wall clock.
awaitable<void> keep_pruning(Context& context);

}  // namespace bot24::service
