#pragma once

#include "bot/reading/tokens/token.hpp"

namespace bot24::reading {

/// What is left of a pasted page for hands and answers. Each label is a line break. Marks, the
/// cards' values, what is struck out and, if anything else has numbers, worked examples are gone.
std::vector<Token> questions_and_answers(Tokens tokens, bool keeps_examples = false);

/// Whether a new part begins at that index.
using Cut = bool (*)(Tokens tokens, std::size_t index);

std::vector<Tokens> cut_into_parts(Tokens tokens, Cut cut);

/// At each label, line and sentence.
bool starts_sentence(Tokens tokens, std::size_t index);

}  // namespace bot24::reading
