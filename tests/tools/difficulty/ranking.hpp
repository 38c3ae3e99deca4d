#pragma once

#include <algorithm>
#include <cmath>
#include <fstream>
#include <numeric>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace bot24::test {

struct RankedHand {
  std::vector<int> numbers;
  double rank = 0;
};

/// Reads a heading, then rows that begin `rank,a b c d`.
inline std::vector<RankedHand> read_ranking(const std::string& path) {
  std::ifstream file(path);
  std::string line;
  if (!std::getline(file, line)) throw std::runtime_error("cannot read " + path);
  std::vector<RankedHand> hands;
  while (std::getline(file, line)) {
    std::istringstream row(line);
    RankedHand hand{.numbers = std::vector<int>(4)};
    char comma = 0;
    row >> hand.rank >> comma;
    for (int& number : hand.numbers) row >> number;
    if (!row || comma != ',') throw std::runtime_error("expected `rank,a b c d`, found: " + line);
    hands.push_back(hand);
  }
  return hands;
}

/// Where each value stands among them all, from 0 to 1. Equal values share their mean place.
inline std::vector<double> percentiles(const std::vector<double>& values) {
  std::vector<double> sorted = values;
  std::ranges::sort(sorted);
  std::vector<double> places;
  places.reserve(values.size());
  for (const double value : values) {
    const auto [first, last] = std::ranges::equal_range(sorted, value);
    const auto twice_place = (first - sorted.begin()) + (last - sorted.begin());
    places.push_back(static_cast<double>(twice_place) / static_cast<double>(2 * values.size()));
  }
  return places;
}

inline double spearman(const std::vector<double>& first, const std::vector<double>& second) {
  const auto covariance = [](const std::vector<double>& a, const std::vector<double>& b) {
    return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0, std::plus(),
                                 [](double x, double y) { return (x - 0.5) * (y - 0.5); });
  };
  const auto a = percentiles(first);
  const auto b = percentiles(second);
  return covariance(a, b) / std::sqrt(covariance(a, a) * covariance(b, b));
}

}  // namespace bot24::test
