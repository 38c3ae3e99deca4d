#include <algorithm>
#include <stdexcept>

#include "bot24/solver.hpp"
#include "survey.hpp"

namespace bot24::solver {
namespace {

/// Takes the numbers that it meets out of `unused`.
Fraction work_out(const Tree& tree, std::vector<Fraction>& unused, std::vector<Step>& steps) {
  if (tree.is_number()) {
    const auto number = std::ranges::find(unused, tree.worth.value, [](const Fraction& one) {
      return Ratio::of(one).value().worth().value;
    });
    const Fraction value = *number;
    unused.erase(number);
    return value;
  }
  const Fraction left = work_out(*tree.left, unused, steps);
  const Fraction right = work_out(*tree.right, unused, steps);
  steps.push_back({left, tree.op, right, calculate(left, tree.op, right).value()});
  return steps.back().result;
}

}  // namespace

std::optional<std::vector<Step>> find_steps(const Position& position) {
  const auto& [fractions, target, powers] = position;
  const std::vector<int> stand_ins(std::max(fractions.size(), min_numbers));
  if (const auto fault =
          fractions.empty() ? Fault::too_few_numbers : find_fault({stand_ins, target, powers})) {
    throw std::invalid_argument(describe(*fault));
  }
  Numbers numbers;
  for (const Fraction& fraction : fractions) {
    const auto ratio = Ratio::of(fraction);
    if (!ratio) return std::nullopt;
    numbers.add(*ratio);
  }
  Survey survey(numbers, target, unrestricted, {powers});
  const Trees solutions = survey.solutions(target);
  if (solutions.empty()) return std::nullopt;
  std::vector<Fraction> unused = fractions;
  std::vector<Step> steps;
  work_out(*solutions.front(), unused, steps);
  return steps;
}

}  // namespace bot24::solver
