#include <cmath>

#include "bot24/solver.hpp"
#include "search.hpp"

namespace bot24::solver {

std::optional<double> difficulty(const Puzzle& puzzle) {
  if (find_fault(puzzle) || puzzle.numbers.size() != 4 || puzzle.target != 24) return std::nullopt;
  Forest forest;
  double ease = 0;
  for (const Tree* tree : find_plain_trees(Hand(puzzle.numbers), puzzle.target, forest)) {
    ease += std::exp(std::min(tree->awkwardness % 65536, 500U) / -40.0);
  }
  if (ease == 0) return std::nullopt;
  return 1 / (1 + ease * 18);
}

}  // namespace bot24::solver
