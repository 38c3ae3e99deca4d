#include "bot/service/owner/people_sketch.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <utility>

namespace bot24::service {
namespace {

/// What the empty registers weigh, given their share. It keeps small counts as exact as large
/// ones: Otmar Ertl, "New cardinality estimation algorithms for HyperLogLog sketches", 2017.
double weight_of_empty(double share) {
  double sum = share;
  double before = -1;
  for (double factor = 1; sum != before; factor *= 2) {
    share *= share;
    before = std::exchange(sum, sum + (share * factor));
  }
  return sum;
}

}  // namespace

void PeopleSketch::add(std::string_view id) {
  const std::uint64_t hash = std::hash<std::string_view>()(id);
  char& slot = registers_[hash % registers_.size()];
  const int rank = std::countl_zero(hash | (registers_.size() - 1)) + 1;
  slot = std::max(slot, static_cast<char>(zero + rank));
}

void PeopleSketch::merge(std::string_view text) {
  if (text.size() != registers_.size()) return;
  std::ranges::transform(registers_, text, registers_.begin(),
                         [](char own, char other) { return std::max(own, other); });
}

std::int64_t PeopleSketch::estimate() const {
  const auto size = static_cast<double>(registers_.size());
  const auto empty = static_cast<double>(std::ranges::count(registers_, zero));
  if (empty == size) return 0;
  double sum = size * weight_of_empty(empty / size);
  for (const char slot : registers_) {
    if (slot != zero) sum += std::ldexp(1.0, zero - slot);
  }
  return std::llround(size * size / (2 * std::numbers::ln2 * sum));
}

}  // namespace bot24::service
