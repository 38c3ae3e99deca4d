#pragma once

#include "bot/reading/context.hpp"

namespace bot24::reading {

/// Reads hands that are numbered, or stand one to a line or clause. Empty unless there are two.
std::optional<Meaning> read_several_hands(Tokens tokens, const Context& context);

}  // namespace bot24::reading
