#pragma once

#include "bot/service/context.hpp"

namespace bot24::service {

/// Erases what is old, though nothing that players earned unless the clock is trusted. Throws if
/// the store fails.
awaitable<void> prune(Context& context, bool trusts_clock);

/// Does that every few seconds until the service stops, and logs a jump of the wall clock.
awaitable<void> keep_pruning(Context& context);

}  // namespace bot24::service
