#include <bot24/solver.hpp>
#include <iostream>

int main() {
  const bot24::solver::Puzzle puzzle{.numbers = {1, 4, 5, 6}, .target = 24};
  const auto solutions = bot24::solver::solve(puzzle);
  for (const auto& solution : solutions.list) {
    std::cout << solution.text() << '\n';
  }
}
