#pragma once

#include "bot24/solver.hpp"

namespace bot24::solver {

/// Walks an expression from the top: an operator, then its left part, then its right part.
class ExpressionReader {
 public:
  explicit ExpressionReader(const Expression& expression)
      : symbol_(expression.symbols_.data()), number_(expression.numbers_.data()) {}

  bool at_number() const { return *symbol_ == Operator{}; }

  Operator take_operator() { return *symbol_++; }
  int take_number() {
    ++symbol_;
    return *number_++;
  }

 private:
  const Operator* symbol_;
  const int* number_;
};

}  // namespace bot24::solver
