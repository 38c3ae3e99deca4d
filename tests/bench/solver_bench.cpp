#include <benchmark/benchmark.h>

#include <vector>

#include "bot24/solver.hpp"
#include "tests/solver/brute_force/brute_force.hpp"
#include "tests/solver/card_hands.hpp"

namespace {

using bot24::solver::Puzzle;
using Puzzles = std::vector<Puzzle>;

Puzzles cards(bool powers) {
  Puzzles puzzles;
  for (const auto& hand : bot24::test::card_hands()) puzzles.push_back({hand, 24, powers});
  return puzzles;
}

Puzzles six_numbers() { return {{{1, 3, 5, 8, 11, 13}}}; }

/// An iteration handles every puzzle once.
template <class Work>
void measure(benchmark::State& state, const Puzzles& puzzles, Work work) {
  for ([[maybe_unused]] auto iteration : state) {
    for (const Puzzle& puzzle : puzzles) work(puzzle);
  }
  state.counters["per_hand"] = {
      static_cast<double>(puzzles.size()),
      benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

void solver(benchmark::State& state, const Puzzles& puzzles) {
  measure(state, puzzles, [](const Puzzle& puzzle) {
    for (const auto& solution : bot24::solver::solve(puzzle).list) {
      auto text = solution.text();
      benchmark::DoNotOptimize(text);
    }
  });
}

void brute_force(benchmark::State& state, const Puzzles& puzzles) {
  measure(state, puzzles, [](const Puzzle& puzzle) {
    for (const auto& trees :
         bot24::brute_force::solve(puzzle.numbers, puzzle.target, puzzle.powers)) {
      auto text = print(*trees.front());
      benchmark::DoNotOptimize(text);
    }
  });
}

void difficulty(benchmark::State& state, const Puzzles& puzzles) {
  measure(state, puzzles, [](const Puzzle& puzzle) {
    auto rating = bot24::solver::difficulty(puzzle);
    benchmark::DoNotOptimize(rating);
  });
}

BENCHMARK_CAPTURE(solver, card_hands, cards(false))->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(brute_force, card_hands, cards(false))->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(solver, powers, cards(true))->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(brute_force, powers, cards(true))->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(solver, six_numbers, six_numbers())->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(brute_force, six_numbers, six_numbers())->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(difficulty, card_hands, cards(false))->Unit(benchmark::kMillisecond);

}  // namespace

BENCHMARK_MAIN();
