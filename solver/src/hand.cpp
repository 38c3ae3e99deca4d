#include "hand.hpp"

#include <utility>

namespace bot24::solver {
namespace {

/// `starts` has a bit for each number that differs from the one before, and one beyond the last.
constexpr Sharing sharing_for(unsigned starts) {
  Sharing sharing;
  const unsigned beyond = std::bit_floor(starts);
  // For every subset, the one with the same values that takes the first of equal numbers.
  std::array<Subset, max_subsets> standard{};
  unsigned first_equal = 1;
  for (unsigned bit = 1; bit < beyond; bit *= 2) {
    if ((starts & bit) != 0) first_equal = bit;
    for (unsigned rest = 0; rest < bit; ++rest) {
      // The carry lands on the first of these equal numbers that is still free.
      standard[bit | rest] = standard[rest] | (standard[rest] + first_equal);
      sharing.counts[bit | rest] = sharing.counts[rest] + 1;
    }
  }

  std::uint16_t split_count = 0;
  for (unsigned subset = 1; subset < beyond; ++subset) {
    if (standard[subset] != subset) continue;
    sharing.subsets[sharing.subset_count++] = subset;
    sharing.split_starts[subset] = split_count;
    for (Subset small = (subset - 1) & subset; small != 0; small = (small - 1) & subset) {
      const Subset large = standard[subset ^ small];
      if (standard[small] == small &&
          std::pair(sharing.counts[small], small) <= std::pair(sharing.counts[large], large)) {
        sharing.splits[split_count++] = {small, large};
      }
    }
    sharing.split_starts[subset + 1] = split_count;
  }
  return sharing;
}

/// By `starts / 2`, since the first number always differs.
constexpr auto sharings = [] {
  std::array<Sharing, max_subsets> all;
  for (unsigned half = 1; half < max_subsets; ++half) all[half] = sharing_for(2 * half + 1);
  return all;
}();

}  // namespace

Hand::Hand(const Numbers& given) {
  std::size_t count = 0;
  for (const Ratio number : given.all()) {
    std::size_t place = count++;
    for (; place > 0 && number < numbers_[place - 1]; --place)
      numbers_[place] = numbers_[place - 1];
    numbers_[place] = number;
  }
  unsigned starts = 1U << count;
  for (std::size_t index = 1; index < count; ++index) {
    if (numbers_[index] != numbers_[index - 1]) starts |= 1U << index;
  }
  sharing_ = &sharings[starts / 2];
}

}  // namespace bot24::solver
