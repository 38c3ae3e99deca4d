#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <span>

#include "ratio.hpp"

namespace bot24::solver {

/// Some of a hand's numbers, one bit for each.
using Subset = std::uint8_t;

inline constexpr std::size_t max_subsets = 1 << max_numbers;

/// Spreads keys over a hash table.
inline constexpr std::uint64_t golden_ratio = 0x9e37'79b9'7f4a'7c15;

/// Up to `max_numbers` numbers, in the puzzle's order.
class Numbers {
 public:
  Numbers() = default;
  explicit Numbers(std::span<const int> numbers) {
    for (const int number : numbers) add({number});
  }

  void add(Ratio number) { list_[count_++] = number; }
  std::span<const Ratio> all() const { return {list_.data(), count_}; }

  /// Without their signs.
  Numbers sizes() const {
    Numbers sizes;
    for (const auto [above, below] : all()) sizes.add({std::abs(above), below});
    return sizes;
  }
  bool has_size(int size) const {
    return std::ranges::any_of(
        all(), [&](Ratio one) { return one == Ratio{size} || one == Ratio{-size}; });
  }
  bool has_negative() const {
    return std::ranges::any_of(all(), [](Ratio one) { return one.above < 0; });
  }

 private:
  std::array<Ratio, max_numbers> list_;
  std::size_t count_ = 0;
};

/// A subset cut in two, where `small` has no more numbers than `large`.
struct Split {
  Subset small;
  Subset large;
};

/// The ways to share out numbers in rising order. They depend only on which numbers are equal.
/// Those are interchangeable, so only the subsets that take the first of them appear.
struct Sharing {
  // Six numbers go left, right or nowhere; neither side is empty, and the sides are unordered.
  static constexpr std::size_t max_splits = (729 - 2 * max_subsets + 1) / 2;

  std::array<std::uint8_t, max_subsets> counts{};
  std::array<Subset, max_subsets> subsets{};
  std::size_t subset_count = 0;
  std::array<Split, max_splits> splits{};
  std::array<std::uint16_t, max_subsets + 1> split_starts{};
};

/// A puzzle's numbers in rising order, and the ways to share them out.
class Hand {
 public:
  explicit Hand(const Numbers& given);

  Subset all() const { return subsets().back(); }
  int count(Subset subset) const { return sharing_->counts[subset]; }
  Ratio smallest(Subset subset) const { return numbers_[std::countr_zero(subset)]; }

  /// Each comes after its own parts.
  std::span<const Subset> subsets() const {
    return {sharing_->subsets.data(), sharing_->subset_count};
  }
  std::span<const Split> splits(Subset subset) const {
    const Split* const all = sharing_->splits.data();
    return {all + sharing_->split_starts[subset], all + sharing_->split_starts[subset + 1]};
  }

 private:
  std::array<Ratio, max_numbers> numbers_;
  const Sharing* sharing_;
};

}  // namespace bot24::solver
