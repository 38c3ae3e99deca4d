#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "bot24/solver.hpp"

namespace bot24::solver {

/// Some of a hand's numbers, one bit for each.
using Subset = std::uint8_t;

inline constexpr std::size_t max_subsets = 1 << max_numbers;

/// A subset cut in two, where `small` has no more numbers than `large`.
struct Split {
  Subset small;
  Subset large;
};

/// A puzzle's numbers in rising order, and the ways to share them out. Equal numbers are
/// interchangeable, so only the subsets that take the first of them appear.
class Hand {
 public:
  explicit Hand(std::span<const int> numbers);

  Subset all() const { return subsets().back(); }
  int count(Subset subset) const { return counts_[subset]; }
  int smallest(Subset subset) const;

  /// Each comes after its own parts.
  std::span<const Subset> subsets() const { return {subsets_.data(), subset_count_}; }
  std::span<const Split> splits(Subset subset) const {
    return {splits_.data() + split_starts_[subset], splits_.data() + split_starts_[subset + 1]};
  }

 private:
  // Six numbers go left, right or nowhere; neither side is empty, and the sides are unordered.
  static constexpr std::size_t max_splits = (729 - 2 * max_subsets + 1) / 2;

  std::array<int, max_numbers> numbers_{};
  std::array<std::uint8_t, max_subsets> counts_{};
  std::array<Subset, max_subsets> subsets_;
  std::size_t subset_count_ = 0;
  std::array<Split, max_splits> splits_;
  std::array<std::uint16_t, max_subsets + 1> split_starts_;
};

}  // namespace bot24::solver
