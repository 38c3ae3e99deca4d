#pragma once

#include <cstdint>
#include <memory_resource>
#include <vector>

#include "form.hpp"
#include "hand.hpp"
#include "operators.hpp"

namespace bot24::solver {

/// A fully bracketed expression, or a part of one.
struct Tree {
  Worth worth;
  Form form_a;
  Form form_b;
  const Tree* left = nullptr;
  const Tree* right = nullptr;
  /// Another tree of the same node.
  Tree* next = nullptr;
  /// How unnatural this is to read and to work out.
  std::uint32_t awkwardness = 0;
  Operator op{};
  std::uint8_t numbers = 1;
  OperatorSet operators = 0;
  /// Those of its numbers in the puzzle. They are known only under `Rules`.
  Subset places = 0;

  bool is_number() const { return numbers == 1; }
  bool is_negative() const { return worth.value < 0; }
  bool uses_power() const { return (operators & bit_of(Operator::power)) != 0; }
  Expression expression() const;
};

Tree leaf_of(Worth number, Subset places);

using Trees = std::pmr::vector<const Tree*>;

}  // namespace bot24::solver
