#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "ratio.hpp"

namespace bot24::solver {

inline constexpr std::size_t lane_count = 8;

/// The low 16 bits of eight numbers. The compiler makes these SSE2 on any x86-64, and NEON on ARM.
using Lanes [[gnu::vector_size(2 * lane_count)]] = std::uint16_t;

/// A bit for each lane that is not zero, given lanes of all ones or all zeros.
inline unsigned bits_of(Lanes truths) {
  const auto [low, high] =
      std::bit_cast<std::array<std::uint64_t, 2>>(truths & Lanes{1, 2, 4, 8, 16, 32, 64, 128});
  // Multiplying adds up the four quarters.
  return static_cast<unsigned>(((low | high) * 0x0001'0001'0001'0001) >> 48U);
}

template <class Number>
struct Sides {
  Number above;
  Number below;
};

inline Sides<Lanes> in_all_lanes(Ratio ratio) {
  return {Lanes{} + static_cast<std::uint16_t>(ratio.above),
          Lanes{} + static_cast<std::uint16_t>(ratio.below)};
}

/// The steps that join two values, `known` and `other`.
enum Joint {
  other_minus_known,
  plus,
  known_minus_other,
  times,
  other_over_known,
  known_over_other
};

/// Tells which steps on two values give a goal. Each equation is multiplied by its denominators, so
/// there is no division. In a type that wraps, every true equation still holds, and few false ones.
template <class Number>
class Pairing {
 public:
  Pairing(Sides<Number> known, Sides<Number> other)
      : known_(known.above * other.below),
        other_(other.above * known.below),
        aboves_(known.above * other.above),
        belows_(known.below * other.below) {}

  /// By `Joint`. A division of zero by zero holds for any goal.
  auto gives(Sides<Number> goal) const {
    const Number known = known_ * goal.below;
    const Number other = other_ * goal.below;
    const Number wanted = belows_ * goal.above;
    return std::array{other == known + wanted,      known + other == wanted,
                      known == other + wanted,      aboves_ * goal.below == wanted,
                      other == known_ * goal.above, known == other_ * goal.above};
  }

 private:
  // The first two are the numerators over the common denominator `belows_`.
  Number known_;
  Number other_;
  Number aboves_;
  Number belows_;
};

}  // namespace bot24::solver
