#pragma once

#include <vector>

#include "bot/reading/tokens/token.hpp"

namespace bot24::reading {

/// Rewrites a message in plain arithmetic. Markdown, LaTeX and spoken operations become numbers,
/// operators, brackets and equals signs; a comma marks each break, and a word all other talk.
/// An exclamation mark that remains is a factorial.
std::vector<Token> plain_arithmetic(Tokens tokens);

}  // namespace bot24::reading
