#pragma once

#include <vector>

#include "bot/game/judge/attempt.hpp"
#include "bot/reading/tokens/token.hpp"

namespace bot24::reading {

inline constexpr int max_bracket_depth = 32;
/// In all of an answer's lines together. It also bounds how deep a formula's tree can be.
inline constexpr std::size_t max_answer_symbols = 400;

using Line = std::vector<Token>;

/// Parses lines of plain arithmetic. It notes the first flaw and reads on, so that even a
/// malformed answer tells which numbers it uses. The lines may use the results of `earlier` steps.
game::Attempt parse_attempt(const std::vector<Line>& lines,
                            std::span<const game::Step> earlier = {});

}  // namespace bot24::reading
