#pragma once

#include "bot/reading/tokens/token.hpp"

namespace bot24::reading {

/// 1 for `A` or `a`, and 0 for anything but an option's letter.
int letter_of(const Token& token);

/// Puts a line break, with its `label`, for each `1.`, `(2)`, `③`, `A.` and `question 4`. The break
/// for a lettered option has `Form::card`.
std::vector<Token> with_labels_as_breaks(Tokens tokens);

}  // namespace bot24::reading
