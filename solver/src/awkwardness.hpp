#pragma once

#include <cmath>

#include "tree.hpp"

/// What makes a step unnatural to read and to work out.
namespace bot24::solver::awkwardness {

// Each of these outweighs any number of those below it.
inline constexpr std::uint32_t power_cost = 1 << 24;
inline constexpr std::uint32_t negative_cost = 1 << 20;
inline constexpr std::uint32_t nested_run_cost =
    1 << 16;  // `a − (b + c)`, where `a − b − c` would do
inline constexpr std::uint32_t fraction_cost = 1 << 12;

inline constexpr std::uint32_t add_cost = 40;
inline constexpr std::uint32_t subtract_cost = 48;
inline constexpr std::uint32_t multiply_cost = 56;
inline constexpr std::uint32_t divide_cost = 88;
inline constexpr std::uint32_t bracket_cost = 12;  // for each number inside
inline constexpr std::uint32_t large_product_cost = 20;
inline constexpr std::uint32_t untidy_cost = 1;
inline constexpr double large_product = 40;
inline constexpr double huge_product = 100;

inline bool continues_run(const Tree& part, Operator op) {
  return is_sum(op) ? is_sum(part.op) : is_product(op) && is_product(part.op);
}

/// The members of a run read best with the longer first, and then the larger.
inline bool reads_before(const Tree& first, const Tree& second) {
  return first.numbers != second.numbers ? first.numbers > second.numbers
                                         : first.worth.value > second.worth.value;
}

/// Whether a sum or a product reads better with `part` first.
inline bool belongs_on_left(const Tree& part, Operator op, const Tree& other) {
  const bool continues = continues_run(part, op);
  return continues != continues_run(other, op) ? continues : reads_before(part, other);
}

/// Whether `right` would read better before the last member of the run `left`.
inline bool out_of_order(const Tree& left, Operator op, const Tree& right) {
  if (!continues_run(left, op)) return false;
  return left.op == op ? reads_before(right, *left.right) : commutes(op);
}

inline std::uint32_t brackets(const Tree& part) {
  return is_sum(part.op) ? bracket_cost * part.numbers : 0;
}

inline std::uint32_t power_operand(const Tree& part) {
  const double digits = std::log2(1 + std::abs(part.worth.value));
  return multiply_cost * part.numbers + static_cast<std::uint32_t>(digits);
}

inline std::uint32_t operator_cost(const Tree& left, Operator op, const Tree& right,
                                   double result) {
  switch (op) {
    case Operator::add: return add_cost;
    case Operator::subtract: return subtract_cost;
    case Operator::multiply:
      return multiply_cost + brackets(left) + brackets(right) +
             large_product_cost * ((result > large_product) + (result > huge_product));
    case Operator::divide: return divide_cost + brackets(left) + brackets(right);
    case Operator::power: return power_cost + power_operand(left) + power_operand(right);
  }
  return 0;
}

inline std::uint32_t step_cost(const Tree& left, Operator op, const Tree& right, Worth result) {
  std::uint32_t cost = operator_cost(left, op, right, result.value);
  if (result.value < 0) cost += negative_cost;
  if (continues_run(right, op)) cost += nested_run_cost;
  if (!result.whole) cost += fraction_cost + (result.value > 1 ? untidy_cost : 0);
  if (out_of_order(left, op, right)) cost += untidy_cost;
  return cost;
}

}  // namespace bot24::solver::awkwardness
