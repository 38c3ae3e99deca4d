#include <algorithm>
#include <atomic>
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

std::optional<double> rate(const Puzzle& puzzle) {
  const std::vector<Features> trees = measure_trees(puzzle);
  if (trees.empty()) return std::nullopt;
  return percentile(effort(trees, fitted_weights));
}

constexpr std::size_t card_hand_count = 1820;

/// Where four cards with the target 24 stand among all such hands.
std::optional<std::size_t> place_among_card_hands(const Puzzle& puzzle) {
  std::array<int, 4> cards{};
  if (puzzle.numbers.size() != cards.size() || puzzle.target != 24) return std::nullopt;
  std::ranges::copy(puzzle.numbers, cards.begin());
  std::ranges::sort(cards);
  const auto [a, b, c, d] = cards;
  if (a < 1 || d > highest_card) return std::nullopt;
  return a - 1 + b * (b - 1) / 2 + (c + 1) * c * (c - 1) / 6 + (d + 2) * (d + 1) * d * (d - 1) / 24;
}

}  // namespace

std::optional<double> difficulty(const Puzzle& puzzle) {
  // A rating is above 0, which here stands for one that has not been worked out yet.
  constexpr double unsolvable = -1;
  static std::array<std::atomic<double>, card_hand_count> ratings{};
  const auto place = place_among_card_hands(puzzle);
  if (!place) return rate(puzzle);
  double rating = ratings[*place].load(std::memory_order_relaxed);
  if (rating == 0) {
    rating = rate(puzzle).value_or(unsolvable);
    ratings[*place].store(rating, std::memory_order_relaxed);
  }
  return rating == unsolvable ? std::nullopt : std::optional(rating);
}

}  // namespace bot24::solver
