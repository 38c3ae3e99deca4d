#pragma once

#include <string>
#include <vector>

#include "tests/solver/brute_force/formula.hpp"

/// The rule of distinctness, followed word for word: every tree, and normal forms as text.
namespace bot24::brute_force {

/// The trees that are one solution.
using Class = std::vector<FormulaPtr>;

/// Tries every tree, negative steps included, with one order of the operands of + and ×.
std::vector<Class> solve(const std::vector<int>& numbers, int target, bool powers = false);

std::string form_a(const Formula& formula);
std::string form_b(const Formula& formula);

}  // namespace bot24::brute_force
