#pragma once

#include "graph.hpp"
#include "hand.hpp"

namespace bot24::solver {

/// How a subset makes the target with a power among its steps, or null. The nodes have their signs.
Node* find_with_powers(const Hand& hand, Subset subset, int target, bool whole_only, Arena& arena);

}  // namespace bot24::solver
