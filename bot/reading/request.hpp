#pragma once

#include <optional>

#include "bot/reading/answer.hpp"
#include "bot/reading/hand.hpp"

namespace bot24::reading {

/// Whether numbers that are only joined by `-`, `/` or `.` should be taken as an answer.
bool is_answer(const Working& working, const Situation& situation);

/// Reads an answer, or a hand to solve, to explain or to hint at. Empty if there is neither.
std::optional<Meaning> read_request(Tokens tokens, HandRequest request, const Context& context);

}  // namespace bot24::reading
