#include "hand.hpp"

#include <algorithm>
#include <bit>

namespace bot24::solver {

Hand::Hand(std::span<const int> numbers) {
  std::partial_sort_copy(numbers.begin(), numbers.end(), numbers_.begin(), numbers_.end());

  // For every subset, the one with the same values that takes the first of equal numbers.
  std::array<Subset, max_subsets> standard{};
  unsigned first_equal = 1;
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    const unsigned bit = 1U << index;
    if (index > 0 && numbers_[index] != numbers_[index - 1]) first_equal = bit;
    for (unsigned rest = 0; rest < bit; ++rest) {
      // The carry lands on the first of these equal numbers that is still free.
      standard[bit | rest] = standard[rest] | (standard[rest] + first_equal);
      counts_[bit | rest] = counts_[rest] + 1;
    }
  }

  std::uint16_t split_count = 0;
  for (unsigned subset = 1; subset < 1U << numbers.size(); ++subset) {
    if (standard[subset] != subset) continue;
    subsets_[subset_count_++] = subset;
    split_starts_[subset] = split_count;
    for (Subset small = (subset - 1) & subset; small != 0; small = (small - 1) & subset) {
      const Subset large = standard[subset ^ small];
      const bool ordered = std::pair(count(small), small) <= std::pair(count(large), large);
      if (ordered && standard[small] == small) splits_[split_count++] = {small, large};
    }
    split_starts_[subset + 1] = split_count;
  }
}

int Hand::smallest(Subset subset) const { return numbers_[std::countr_zero(subset)]; }

}  // namespace bot24::solver
