#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "bot24/solver.hpp"

namespace bot24::solver {

inline constexpr std::size_t feature_count = 25;

/// One number for each feature: a tree's measurements, or the weights.
using Features = std::array<double, feature_count>;

std::array<std::string_view, feature_count> feature_names();

/// The features of each tree that solves the puzzle. Empty for a puzzle that has no rating.
std::vector<Features> measure_trees(const Puzzle& puzzle);

/// How hard one tree is to find.
double effort(const Features& tree, const Features& weights);

/// How hard it is to find any of the trees: −log Σ exp(−effort).
double effort(std::span<const Features> trees, const Features& weights);

}  // namespace bot24::solver
