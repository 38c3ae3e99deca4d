#pragma once

#include "bot24/solver.hpp"

namespace bot24::solver {

/// Walks an expression from the top: an operator, then its left part, then its right part.
class ExpressionReader {
 public:
  explicit ExpressionReader(const Expression& expression)
      : symbol_(expression.symbols_.data()),
        number_(expression.numbers_.data()),
        bracketed_(expression.bracketed_) {}

  bool at_number() const { return *symbol_ == Operator{}; }
  bool at_brackets() const { return (bracketed_ & 1U) != 0; }

  Operator take_operator() {
    bracketed_ >>= 1U;
    return *symbol_++;
  }
  int take_number() {
    take_operator();
    return *number_++;
  }

 private:
  const Operator* symbol_;
  const int* number_;
  unsigned bracketed_;
};

}  // namespace bot24::solver
