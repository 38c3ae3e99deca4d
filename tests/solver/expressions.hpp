#pragma once

#include <string>
#include <vector>

#include "bot24/solver.hpp"
#include "tests/solver/brute_force/formula.hpp"

namespace bot24::test {

/// With `mirrored`, the operands of every + and × change places.
inline solver::Expression to_expression(const brute_force::Formula& formula,
                                        bool mirrored = false) {
  if (formula.op == 0) return solver::Expression(static_cast<int>(formula.above));
  const auto op = static_cast<solver::Operator>(formula.op);
  const auto left = to_expression(*formula.left, mirrored);
  const auto right = to_expression(*formula.right, mirrored);
  if (mirrored && (formula.op == '+' || formula.op == '*')) return {right, op, left};
  return {left, op, right};
}

inline solver::Expression expression(const std::string& text) {
  return to_expression(*brute_force::parse(text));
}

using Texts = std::vector<std::string>;

inline Texts solutions(const solver::Puzzle& puzzle,
                       solver::Notation notation = solver::Notation::ascii) {
  Texts texts;
  for (const auto& solution : solver::solve(puzzle).list) texts.push_back(solution.text(notation));
  return texts;
}

}  // namespace bot24::test
