#pragma once

#include "bot/reading/context.hpp"

namespace bot24::reading {

/// Reads what is asked in ordinary words: a follow-up, a request to play or to subscribe, or small
/// talk. `phrases` and `tokens` are the same message, as the two lexicons cut it.
std::optional<Meaning> read_talk(Tokens phrases, Tokens tokens, const Context& context);

}  // namespace bot24::reading
