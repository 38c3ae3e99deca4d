#pragma once

#include <memory>
#include <string>
#include <vector>

namespace bot24::brute_force {

__extension__ using Integer = __int128;

struct Formula;
using FormulaPtr = std::shared_ptr<const Formula>;

/// A number, or an operator on two formulas, with its exact value in lowest terms.
struct Formula {
  Integer above = 0;
  Integer below = 1;
  char op = 0;
  FormulaPtr left;
  FormulaPtr right;

  bool is(int number) const { return above == number && below == 1; }
};

FormulaPtr number(int value);
/// Null where the step is undefined.
FormulaPtr join(const FormulaPtr& left, char op, const FormulaPtr& right);
/// Whether the step is defined and gives `target`.
bool makes(const Formula& left, char op, const Formula& right, int target);

/// Reads `+ - * / ^ ×` and brackets. Throws std::runtime_error for anything else.
FormulaPtr parse(const std::string& text);
/// With every step in brackets.
std::string print(const Formula& formula);

/// In rising order.
std::vector<int> numbers_of(const Formula& formula);
bool has_power(const Formula& formula);
bool has_fraction(const Formula& formula);
bool has_negative(const Formula& formula);

}  // namespace bot24::brute_force
