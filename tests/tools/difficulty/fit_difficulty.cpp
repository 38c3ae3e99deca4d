// Fits the difficulty model to a human ranking, and prints solver/src/difficulty_model.hpp.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <exception>
#include <random>
#include <span>
#include <vector>

#include "solver/src/features.hpp"
#include "tests/solver/card_hands.hpp"
#include "tests/tools/difficulty/ranking.hpp"

namespace {

using namespace bot24::solver;
using namespace bot24::test;

constexpr std::size_t folds = 10;
constexpr int rounds = 400;
constexpr double learning_rate = 0.05;
constexpr double ridge = 2e-5;
constexpr std::size_t quantile_count = 50;

struct Example {
  std::vector<Features> trees;
  /// In the human ranking, from 0 to 1.
  double place;
};

/// One parameter under Adam's gradient descent.
struct Parameter {
  double value = 0;
  double gradient = 0;
  double mean = 0;
  double mean_square = 0;

  void descend(int round) {
    mean = 0.9 * mean + 0.1 * gradient;
    mean_square = 0.99 * mean_square + 0.01 * gradient * gradient;
    const double spread = std::sqrt(mean_square / (1 - std::pow(0.99, round))) + 1e-9;
    const double rate = learning_rate * (1 - static_cast<double>(round) / rounds);
    value -= rate * mean / (1 - std::pow(0.9, round)) / spread;
    gradient = 0;
  }
};

/// Predicts a hand's place as logistic(slope × effort + offset), by least squares.
class Fit {
 public:
  explicit Fit(std::span<const Example* const> examples) {
    for (int round = 1; round <= rounds; ++round) {
      const Features current = weights();
      for (const Example* example : examples) {
        add_gradient(*example, current, 1 / static_cast<double>(examples.size()));
      }
      for (Parameter& weight : weights_) {
        weight.gradient += ridge * weight.value;
        weight.descend(round);
      }
      slope_.descend(round);
      offset_.descend(round);
    }
  }

  Features weights() const {
    Features values{};
    std::ranges::transform(weights_, values.begin(), &Parameter::value);
    return values;
  }

  double predict(const Example& example) const { return place(effort(example.trees, weights())); }

 private:
  double place(double total) const {
    return 1 / (1 + std::exp(-slope_.value * total - offset_.value));
  }

  void add_gradient(const Example& example, const Features& current, double share) {
    const double total = effort(example.trees, current);
    const double predicted = place(total);
    const double error = share * (predicted - example.place) * predicted * (1 - predicted);
    offset_.gradient += error;
    slope_.gradient += error * total;
    for (const Features& tree : example.trees) {
      const double pull = error * slope_.value * std::exp(total - effort(tree, current));
      for (std::size_t i = 0; i < feature_count; ++i) weights_[i].gradient += pull * tree[i];
    }
  }

  std::array<Parameter, feature_count> weights_;
  Parameter slope_{.value = 0.5};
  Parameter offset_;
};

std::vector<Example> read_examples(const std::string& path) {
  const auto hands = read_ranking(path);
  if (hands.size() < folds) throw std::runtime_error("too few hands in " + path);
  std::vector<double> ranks(hands.size());
  std::ranges::transform(hands, ranks.begin(), &RankedHand::rank);
  const auto places = percentiles(ranks);

  std::vector<Example> examples;
  for (std::size_t i = 0; i < hands.size(); ++i) {
    examples.push_back({measure_trees({hands[i].numbers}), places[i]});
    if (examples.back().trees.empty()) {
      throw std::runtime_error(fmt::format("{} has no solution", fmt::join(hands[i].numbers, " ")));
    }
  }
  std::ranges::shuffle(examples, std::mt19937(24));
  return examples;
}

/// Leaves out the examples of one fold, or none for `folds`.
Fit fit_without(const std::vector<Example>& examples, std::size_t fold) {
  std::vector<const Example*> training;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    if (i % folds != fold) training.push_back(&examples[i]);
  }
  return Fit(training);
}

double cross_validate(const std::vector<Example>& examples) {
  std::vector<double> predicted;
  std::vector<double> observed;
  for (std::size_t fold = 0; fold < folds; ++fold) {
    const Fit fit = fit_without(examples, fold);
    for (std::size_t i = fold; i < examples.size(); i += folds) {
      predicted.push_back(fit.predict(examples[i]));
      observed.push_back(examples[i].place);
    }
  }
  return spearman(predicted, observed);
}

std::vector<double> effort_quantiles(const Features& weights) {
  std::vector<double> efforts;
  for (const auto& hand : card_hands()) {
    const auto trees = measure_trees({hand});
    if (!trees.empty()) efforts.push_back(effort(trees, weights));
  }
  std::ranges::sort(efforts);
  std::vector<double> quantiles(quantile_count);
  for (std::size_t i = 0; i < quantile_count; ++i) {
    quantiles[i] = efforts[(2 * i + 1) * efforts.size() / (2 * quantile_count)];
  }
  return quantiles;
}

void print_model(const std::vector<Example>& examples) {
  fmt::print("// Printed by fit_difficulty from {} ranked hands.\n", examples.size());
  fmt::print("// Spearman correlation, {}-fold cross-validated: {:.3f}\n", folds,
             cross_validate(examples));
  fmt::print("#pragma once\n\n#include \"features.hpp\"\n\nnamespace bot24::solver {{\n\n");

  const Features weights = fit_without(examples, folds).weights();
  fmt::print("inline constexpr Features fitted_weights{{\n");
  for (std::size_t i = 0; i < feature_count; ++i) {
    fmt::print("    {:.4f},  // {}\n", weights[i], feature_names()[i]);
  }
  fmt::print("}};\n\n/// The middle effort of each equal slice of the solvable card hands.\n");
  fmt::print("inline constexpr std::array effort_quantiles{{{:.4f}}};\n\n",
             fmt::join(effort_quantiles(weights), ", "));
  fmt::print("}}  // namespace bot24::solver\n");
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::runtime_error("usage: fit_difficulty RANKING.csv");
    print_model(read_examples(argv[1]));
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
}
