#pragma once

#include "hand.hpp"
#include "tree.hpp"

namespace bot24::solver {

/// The trees that make `target` with + − × ÷ and no negative step. Every other tree that makes it
/// shares both its forms with one of these.
Trees find_plain_trees(const Hand& hand, int target, Forest& forest);

/// The trees that make `target` and use a power.
Trees find_power_trees(const Hand& hand, int target, Forest& forest);

}  // namespace bot24::solver
