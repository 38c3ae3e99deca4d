#include <algorithm>
#include <cstdint>
#include <limits>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "bot24/solver.hpp"

namespace bot24::solver {
namespace {

using Integer = Fraction::Integer;
__extension__ using Magnitude = unsigned __int128;

// A power's numerator and denominator stay under this.
constexpr Integer power_limit = 1'000'000'000'000'000'000;
// It has no negation, so no result may be this.
constexpr Integer lowest_integer = static_cast<Integer>(Magnitude{1} << 127);

Magnitude magnitude(Integer value) {
  return value < 0 ? -static_cast<Magnitude>(value) : static_cast<Magnitude>(value);
}

// std::gcd takes 128 bits only in GNU mode, and is much quicker on 64.
Integer common_divisor(Integer first, Integer second) {
  Magnitude a = magnitude(first);
  Magnitude b = magnitude(second);
  while ((a | b) > std::numeric_limits<std::uint64_t>::max()) {
    if (b == 0) return static_cast<Integer>(a);
    a = std::exchange(b, a % b);
  }
  return std::gcd(static_cast<std::uint64_t>(a), static_cast<std::uint64_t>(b));
}

std::string digits(Integer value) {
  std::string text;
  Magnitude rest = magnitude(value);
  do {
    text += static_cast<char>('0' + rest % 10);
    rest /= 10;
  } while (rest != 0);
  if (value < 0) text += '-';
  std::ranges::reverse(text);
  return text;
}

std::optional<Integer> times(Integer a, Integer b) {
  Integer product = 0;
  if (__builtin_mul_overflow(a, b, &product) || product == lowest_integer) return std::nullopt;
  return product;
}

std::optional<Fraction> add(const Fraction& left, const Fraction& right, int sign) {
  const Integer shared = common_divisor(left.denominator(), right.denominator());
  const auto first = times(left.numerator(), right.denominator() / shared);
  const auto second = times(right.numerator(), sign * left.denominator() / shared);
  const auto denominator = times(left.denominator() / shared, right.denominator());
  Integer sum = 0;
  if (!first || !second || !denominator || __builtin_add_overflow(*first, *second, &sum) ||
      sum == lowest_integer) {
    return std::nullopt;
  }
  return Fraction(sum, *denominator);
}

std::optional<Fraction> scale(const Fraction& value, Integer above, Integer below) {
  if (below == 0) return std::nullopt;
  const Integer first = common_divisor(value.numerator(), below);
  const Integer second = common_divisor(above, value.denominator());
  const auto numerator = times(value.numerator() / first, above / second);
  const auto denominator = times(value.denominator() / second, below / first);
  if (!numerator || !denominator) return std::nullopt;
  return Fraction(*numerator, *denominator);
}

std::optional<Integer> raise(Integer base, Magnitude exponent) {
  if (magnitude(base) <= 1) return exponent % 2 == 0 ? base * base : base;
  if (magnitude(base) >= power_limit) return std::nullopt;
  Integer result = 1;
  for (; exponent > 0; --exponent) {
    result *= base;
    if (magnitude(result) >= power_limit) return std::nullopt;
  }
  return result;
}

std::optional<Fraction> power(const Fraction& base, const Fraction& exponent) {
  if (!exponent.is_whole() || (base == 0 && exponent.numerator() <= 0)) return std::nullopt;
  if (exponent == 0) return 1;
  const auto above = raise(base.numerator(), magnitude(exponent.numerator()));
  const auto below = raise(base.denominator(), magnitude(exponent.numerator()));
  if (!above || !below) return std::nullopt;
  return exponent.numerator() > 0 ? Fraction(*above, *below) : Fraction(*below, *above);
}

/// Nearly every step that people make, which needs no division of 128 bits.
std::optional<Fraction> on_small_wholes(const Fraction& left, Operator op, const Fraction& right) {
  const auto is_small = [](const Fraction& number) {
    return number.is_whole() && magnitude(number.numerator()) <= std::numeric_limits<int>::max();
  };
  if (!is_small(left) || !is_small(right)) return std::nullopt;
  const auto first = static_cast<std::int64_t>(left.numerator());
  const auto second = static_cast<std::int64_t>(right.numerator());
  if (op == Operator::add) return first + second;
  if (op == Operator::subtract) return first - second;
  if (op == Operator::multiply) return first * second;
  if (op == Operator::divide && second != 0 && first % second == 0) return first / second;
  return std::nullopt;
}

}  // namespace

Fraction::Fraction(Integer numerator, Integer denominator) : numerator_(numerator) {
  if (denominator == 0) throw std::invalid_argument("a fraction cannot have the denominator 0");
  if (denominator == 1) return;
  const Integer divisor = common_divisor(numerator, denominator) * (denominator < 0 ? -1 : 1);
  numerator_ = numerator / divisor;
  denominator_ = denominator / divisor;
}

std::string Fraction::text() const {
  return is_whole() ? digits(numerator_) : digits(numerator_) + '/' + digits(denominator_);
}

std::optional<Fraction> calculate(const Fraction& left, Operator op, const Fraction& right) {
  if (const auto whole = on_small_wholes(left, op, right)) return whole;
  switch (op) {
    case Operator::add: return add(left, right, 1);
    case Operator::subtract: return add(left, right, -1);
    case Operator::multiply: return scale(left, right.numerator(), right.denominator());
    case Operator::divide: return scale(left, right.denominator(), right.numerator());
    case Operator::power: return power(left, right);
  }
  return std::nullopt;
}

}  // namespace bot24::solver
