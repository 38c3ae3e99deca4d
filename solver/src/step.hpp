#pragma once

#include "awkwardness.hpp"

namespace bot24::solver {

/// In form B, an inner part that is worth 0, 1 or −1 is that constant.
inline Form inner_form_b(const Tree& part) {
  if (std::abs(part.worth.value) > 1) return part.form_b;
  if (part.worth.is(0)) return Form::zero();
  if (part.worth.is(1)) return Form::one();
  return part.worth.is(-1) ? -Form::one() : part.form_b;
}

inline Form combine(Form left, Operator op, Form right, Worth left_worth, Worth result) {
  switch (op) {
    case Operator::add: return left + right;
    case Operator::subtract: return left - right;
    case Operator::multiply: return left * right;
    case Operator::divide: return left / right;
    case Operator::power: break;
  }
  const Form size = (left_worth.value < 0 ? -left : left).to_the(right);
  return result.value < 0 ? -size : size;
}

/// A step with its parts in just this order. They must outlive it.
[[gnu::always_inline]] inline Tree step_of(const Tree& left, Operator op, const Tree& right,
                                           Worth result) {
  const Form form_a = combine(left.form_a, op, right.form_a, left.worth, result);
  const Form left_b = inner_form_b(left);
  const Form right_b = inner_form_b(right);
  const bool are_alike = left_b == left.form_a && right_b == right.form_a;
  return {
      .worth = result,
      .form_a = form_a,
      .form_b = are_alike ? form_a : combine(left_b, op, right_b, left.worth, result),
      .left = &left,
      .right = &right,
      .awkwardness =
          left.awkwardness + right.awkwardness + awkwardness::step_cost(left, op, right, result),
      .op = op,
      .numbers = static_cast<std::uint8_t>(left.numbers + right.numbers),
      .operators = static_cast<OperatorSet>(left.operators | right.operators | bit_of(op)),
      .places = static_cast<Subset>(left.places | right.places),
  };
}

}  // namespace bot24::solver
