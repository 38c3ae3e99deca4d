#pragma once

#include "bot/reading/context.hpp"

namespace bot24::reading {

/// Reads everyday words that ask about an earlier hand.
std::optional<Meaning> read_follow_up(const Context& context);

/// Whether they name a question or a solution by its place.
bool names_a_place(const Context& context);

}  // namespace bot24::reading
