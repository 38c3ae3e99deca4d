#pragma once

#include <vector>

#include "bot/reading/tokens/token.hpp"

namespace bot24::reading {

/// Puts each operator between its operands where speech has it elsewhere, as in "multiply 7 by 7",
/// or leaves it out, as the Chinese times table does.
std::vector<Token> with_operators_in_place(Tokens tokens, bool expects_step);

}  // namespace bot24::reading
