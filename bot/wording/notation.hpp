#pragma once

#include <string>

#include "bot/game/exercise.hpp"

/// Numbers and formulas as chat shows them, in any language.
namespace bot24::wording {

/// `3 3 8 8`
std::string spaced(const game::Hand& numbers);
std::string spaced(std::vector<game::Fraction> numbers);

/// Its numbers, with any blanks and given signs: `(8 ○ 4) × 3 ○ 3`, or `3 5 7 □`.
std::string spaced(const game::Exercise& exercise);

/// With commas where a sign could pass for a subtraction, since `3 -1 = 2` would be an answer.
std::string listed(const game::Hand& numbers);

/// As a command takes it: `3 3 8 8`, or `1 1 5 8 = 10`.
std::string typed(const game::Puzzle& puzzle);
std::string typed(const game::Exercise& exercise);

/// `8 ÷ (3 − 8 ÷ 3) = 24`
std::string equation(const solver::Expression& solution, int target);

/// `8 ÷ (1/3)`, and the same with `= 24`.
std::string operation(const solver::Step& step);
std::string equation(const solver::Step& step);

/// `□ × 4 = 24`
std::string with_blank(const solver::Step& step, bool hides_right);

/// `−2`, `8/3`
std::string shown(const game::Fraction& value);

}  // namespace bot24::wording
