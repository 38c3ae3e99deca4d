#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "bot24/solver.hpp"

namespace bot24::solver {

/// What distinctness, presentation and difficulty need to know of a value.
struct Worth {
  double value;  ///< Rounded, but exact for the small whole numbers that it is compared with.
  bool whole;

  static Worth of(const Fraction& fraction) {
    return {static_cast<double>(fraction.numerator()) / static_cast<double>(fraction.denominator()),
            fraction.is_whole()};
  }
  bool is(int number) const { return whole && value == number; }
};

/// A fraction with a positive `below`. For speed, it is reduced only if a double cannot hold a
/// side.
struct Ratio {
  static constexpr std::int64_t exact_in_double = std::int64_t{1} << 53;

  std::int64_t above;
  std::int64_t below = 1;

  /// Empty if a side passes 63 bits.
  static std::optional<Ratio> of(const Fraction& fraction) {
    constexpr auto highest = std::numeric_limits<std::int64_t>::max();
    const Fraction::Integer top = fraction.numerator();
    if (top > highest || top < -highest || fraction.denominator() > highest) return std::nullopt;
    return Ratio{static_cast<std::int64_t>(top), static_cast<std::int64_t>(fraction.denominator())};
  }

  Fraction fraction() const { return {above, below}; }
  bool is_zero() const { return above == 0; }

  /// The same for equal ratios: dividing two exact doubles rounds only the true quotient.
  Worth worth() const {
    const double value = static_cast<double>(above) / static_cast<double>(below);
    if (above >= exact_in_double || above <= -exact_in_double) [[unlikely]] {
      return {value, below == 1};
    }
    return {value, static_cast<double>(static_cast<std::int64_t>(value)) == value};
  }

  bool operator==(const Ratio& other) const {
    // Most ratios already differ in the low halves of the products, which are quicker.
    const auto low = [](std::int64_t a, std::int64_t b) {
      return static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b);
    };
    return low(above, other.below) == low(other.above, below) &&
           Fraction::Integer{above} * other.below == Fraction::Integer{other.above} * below;
  }
  bool operator<(const Ratio& other) const {
    return Fraction::Integer{above} * other.below < Fraction::Integer{other.above} * below;
  }
};

/// Everything that two ratios, neither negative, make in one step.
///
/// A result is empty for a division by zero, and if a side passes 63 bits. No solution has such a
/// step: its value follows both from its own numbers and from the others with the target, and one
/// of those two ways stays under 10^18.
class Outcomes {
 public:
  /// With `whole_only` the two are whole, and a fraction is no result.
  Outcomes(Ratio first, Ratio second, bool whole_only)
      : first_(Wide{first.above} * second.below),
        second_(Wide{second.above} * first.below),
        aboves_(Wide{first.above} * second.above),
        belows_(Wide{first.below} * second.below),
        whole_only_(whole_only) {}

  bool first_is_less() const { return first_ < second_; }

  std::optional<Ratio> sum() const { return narrow(first_ + second_, belows_); }
  std::optional<Ratio> distance() const {
    return narrow(first_is_less() ? second_ - first_ : first_ - second_, belows_);
  }
  std::optional<Ratio> product() const { return narrow(aboves_, belows_); }
  std::optional<Ratio> first_over_second() const { return quotient(first_, second_); }
  std::optional<Ratio> second_over_first() const { return quotient(second_, first_); }

 private:
  using Wide = Fraction::Integer;
  static_assert(max_numbers <= 6 && max_number < 10'000 && max_target < 1'000'000);

  static std::optional<Ratio> narrow(Wide above, Wide below) {
    if ((above | below) >= Ratio::exact_in_double) [[unlikely]] {
      return Ratio::of({above, below});
    }
    return Ratio{static_cast<std::int64_t>(above), static_cast<std::int64_t>(below)};
  }

  std::optional<Ratio> quotient(Wide above, Wide below) const {
    if (below == 0) return std::nullopt;
    if (!whole_only_) return narrow(above, below);
    const auto dividend = static_cast<std::int64_t>(above);
    const auto divisor = static_cast<std::int64_t>(below);
    return dividend % divisor == 0 ? std::optional(Ratio{dividend / divisor}) : std::nullopt;
  }

  // The first two are the numerators over the common denominator `belows_`.
  Wide first_;
  Wide second_;
  Wide aboves_;
  Wide belows_;
  bool whole_only_;
};

}  // namespace bot24::solver
