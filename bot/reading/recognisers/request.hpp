#pragma once

#include "bot/reading/recognisers/hand.hpp"
#include "bot/reading/recognisers/working.hpp"

namespace bot24::reading {

/// Reads answers, or hands to solve, to explain or to hint at. Empty if there is neither.
std::optional<Meaning> read_request(Tokens tokens, HandRequest request, const Context& context);

/// The same for a message with no command.
Recogniser recognise_numbers;

/// A complaint about a few stray numbers gives way to what the words around them say.
Candidate::Fit fit_of(const Complaint& complaint, Tokens tokens);

}  // namespace bot24::reading
