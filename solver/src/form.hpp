#pragma once

#include <algorithm>
#include <cstdint>

#include "bot24/solver.hpp"

namespace bot24::solver {

/// The 64-bit fingerprint of an expression's normal form.
///
/// Each number has a random-looking code. A sum adds codes. A product adds their "logarithms",
/// where the logarithm is an invertible scramble that takes the code of 1 to 0. So a run is
/// unordered, like members cancel, a term 0 or a factor 1 vanishes, and a run left with one member
/// is that member, all by plain arithmetic; and the scramble lets nothing multiply out.
class Form {
 public:
  static constexpr Form zero() { return Form(0); }
  static constexpr Form one() { return Form(code_of_one); }
  static constexpr Form of(std::int64_t number) {
    if (number <= 0) return number == 0 ? zero() : -of(-number);
    return number == 1 ? one() : Form(exponential(exponential(number)));
  }

  constexpr Form operator-() const { return Form(-code_); }
  constexpr Form operator+(Form term) const { return Form(code_ + term.code_); }
  constexpr Form operator-(Form term) const { return Form(code_ - term.code_); }
  constexpr Form operator*(Form factor) const { return scaled(factor, factor.logarithm()); }
  constexpr Form operator/(Form factor) const { return scaled(factor, -factor.logarithm()); }

  /// For a base that is not negative.
  constexpr Form to_the(Form exponent) const {
    if (exponent == zero() || *this == one()) return one();
    if (exponent == one()) return *this;
    // Each scramble keeps a pair apart: x^y and y^x, then a^b × c^d and a^d × c^b.
    const std::uint64_t pair = exponential(magnitude()) + exponent.code_;
    return Form(exponential(exponential(pair)));
  }

  constexpr std::uint64_t code() const { return code_; }
  constexpr auto operator<=>(const Form&) const = default;

 private:
  // The top bit of a code is its sign, which a product keeps outside the scramble.
  static constexpr std::uint64_t low_bits = ~std::uint64_t{0} >> 1;
  static constexpr std::uint64_t code_of_one = 0x243f'6a88'85a3'08d3;
  static constexpr std::uint64_t multiplier = 0xd6e8'feb8'6659'fd93;
  static constexpr std::uint64_t inverse_multiplier = 0xcfee'444d'8b59'a89b;
  static_assert(multiplier * inverse_multiplier == 1);

  explicit constexpr Form(std::uint64_t code) : code_(code) {}

  /// A permutation of the 63-bit numbers, undone by the inverse of `factor`.
  static constexpr std::uint64_t scramble(std::uint64_t bits, std::uint64_t factor) {
    bits = ((bits ^ (bits >> 32)) * factor) & low_bits;
    bits = ((bits ^ (bits >> 32)) * factor) & low_bits;
    return bits ^ (bits >> 32);
  }
  static constexpr std::uint64_t exponential(std::uint64_t logarithm) {
    return scramble(logarithm & low_bits, inverse_multiplier) ^ code_of_one;
  }
  constexpr std::uint64_t magnitude() const { return std::min(code_, -code_); }
  constexpr std::uint64_t logarithm() const {
    return scramble(magnitude() ^ code_of_one, multiplier);
  }

  constexpr Form scaled(Form factor, std::uint64_t factor_logarithm) const {
    if (*this == zero() || factor == zero()) return zero();
    const std::uint64_t size = exponential(logarithm() + factor_logarithm);
    const std::uint64_t sign = -((code_ ^ factor.code_) >> 63);
    return Form((size ^ sign) - sign);
  }

  std::uint64_t code_;
};

}  // namespace bot24::solver
