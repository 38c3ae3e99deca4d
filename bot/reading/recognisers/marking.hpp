#pragma once

#include "bot/reading/context.hpp"

namespace bot24::reading {

/// Reads answers to several questions, or one with a hand beside it that it does not fit. Empty
/// for a single answer, however many attempts or steps it has.
std::optional<Meaning> read_page_of_answers(Tokens page, const Context& context);

}  // namespace bot24::reading
