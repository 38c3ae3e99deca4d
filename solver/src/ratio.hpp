#pragma once

#include <bit>
#include <cstdint>
#include <cstdlib>
#include <numeric>

#include "tree.hpp"

namespace bot24::solver {

/// A fraction that is not negative, left unreduced for speed.
///
/// `above + below` of a result is at most the product of those of its operands. The search forms
/// only values of four numbers, or of three and the target, so these never pass 10^18.
struct Ratio {
  std::int64_t above;
  std::int64_t below = 1;

  bool is_zero() const { return above == 0; }

  Worth worth() const {
    if (below == 1) return {static_cast<double>(above), true};
    const std::int64_t quotient = above / below;
    if (quotient * below == above) return {static_cast<double>(quotient), true};
    return {static_cast<double>(above) / static_cast<double>(below), false};
  }

  /// The same for equal ratios: dividing two exact doubles rounds only the true quotient.
  std::uint64_t hash() const {
    constexpr std::int64_t exact_in_double = std::int64_t{1} << 53;
    Ratio exact = *this;
    if ((above | below) >= exact_in_double) [[unlikely]] {
      exact = reduced();
    }
    return std::bit_cast<std::uint64_t>(static_cast<double>(exact.above) /
                                        static_cast<double>(exact.below));
  }

  Ratio reduced() const {
    const std::int64_t divisor = std::gcd(above, below);
    return {above / divisor, below / divisor};
  }

  bool operator==(const Ratio& other) const {
    return Fraction::Integer{above} * other.below == Fraction::Integer{other.above} * below;
  }
};

static_assert(max_numbers <= 6 && max_number < 10'000 && max_target < 1'000'000,
              "larger limits overflow Ratio");

/// Everything that two ratios make in one step. The quotients need a divisor other than zero.
class Outcomes {
 public:
  Outcomes(Ratio first, Ratio second)
      : first_(first.above * second.below),
        second_(second.above * first.below),
        aboves_(first.above * second.above),
        belows_(first.below * second.below) {}

  bool first_is_less() const { return first_ < second_; }

  Ratio sum() const { return {first_ + second_, belows_}; }
  Ratio distance() const { return {std::abs(first_ - second_), belows_}; }
  Ratio product() const { return {aboves_, belows_}; }
  Ratio first_over_second() const { return {first_, second_}; }
  Ratio second_over_first() const { return {second_, first_}; }

 private:
  // The numerators over the common denominator `belows_`.
  std::int64_t first_;
  std::int64_t second_;
  std::int64_t aboves_;
  std::int64_t belows_;
};

}  // namespace bot24::solver
