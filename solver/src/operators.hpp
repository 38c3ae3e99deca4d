#pragma once

#include <cstdint>
#include <string_view>

#include "bot24/solver.hpp"

/// How operators are written.
namespace bot24::solver {

inline constexpr std::string_view plain_signs = "+-*/";

using OperatorSet = std::uint8_t;

/// The low three bits of the five signs differ.
constexpr OperatorSet bit_of(Operator op) { return 1U << (static_cast<unsigned>(op) % 8); }

constexpr bool is_sum(Operator op) { return op == Operator::add || op == Operator::subtract; }
constexpr bool is_product(Operator op) {
  return op == Operator::multiply || op == Operator::divide;
}
constexpr bool commutes(Operator op) { return op == Operator::add || op == Operator::multiply; }

constexpr int precedence(Operator op) {
  if (op == Operator::power) return 3;
  return op == Operator::multiply || op == Operator::divide ? 2 : 1;
}

/// Above that of any operator, so only a number goes without brackets.
inline constexpr int bracket_all = 4;

/// The least precedence with which a part needs no brackets. Readers disagree on how `a^b^c`
/// groups, so a tower always has them.
constexpr int needed_on_left(Operator op) {
  return op == Operator::power ? bracket_all : precedence(op);
}

constexpr int needed_on_right(Operator op) {
  const bool associative = op == Operator::add || op == Operator::multiply;
  return precedence(op) + (associative ? 0 : 1);
}

constexpr std::string_view pretty_sign(Operator op) {
  switch (op) {
    case Operator::add: return " + ";
    case Operator::subtract: return " − ";
    case Operator::multiply: return " × ";
    case Operator::divide: return " ÷ ";
    case Operator::power: return " ^ ";
  }
  return " ? ";
}

}  // namespace bot24::solver
