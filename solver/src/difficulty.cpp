#include <algorithm>
#include <cmath>

#include "bot24/solver.hpp"
#include "difficulty_model.hpp"
#include "features.hpp"

namespace bot24::solver {
namespace {

/// The share of the solvable card hands that take less effort. It keeps rising beyond them.
double percentile(double total) {
  constexpr double slice = 1.0 / effort_quantiles.size();
  constexpr double lowest = effort_quantiles.front();
  constexpr double highest = effort_quantiles.back();
  if (total <= lowest) return slice / 2 * std::exp(total - lowest);
  if (total >= highest) return 1 - slice / 2 * std::exp(highest - total);

  const std::size_t next =
      std::ranges::upper_bound(effort_quantiles, total) - effort_quantiles.begin();
  const double below = effort_quantiles[next - 1];
  return slice *
         (static_cast<double>(next) - 0.5 + (total - below) / (effort_quantiles[next] - below));
}

}  // namespace

std::optional<double> difficulty(const Puzzle& puzzle) {
  const std::vector<Features> trees = measure_trees(puzzle);
  if (trees.empty()) return std::nullopt;
  return percentile(effort(trees, fitted_weights));
}

}  // namespace bot24::solver
