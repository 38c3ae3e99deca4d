#include "tree.hpp"

#include <cmath>
#include <new>
#include <utility>

namespace bot24::solver {
namespace {

// Each of these outweighs any number of those below it.
constexpr std::uint32_t power_cost = 1 << 24;
constexpr std::uint32_t negative_cost = 1 << 20;
constexpr std::uint32_t nested_run_cost = 1 << 16;  // `a − (b + c)`, where `a − b − c` would do
constexpr std::uint32_t fraction_cost = 1 << 12;

constexpr std::uint32_t add_cost = 40;
constexpr std::uint32_t subtract_cost = 48;
constexpr std::uint32_t multiply_cost = 56;
constexpr std::uint32_t divide_cost = 88;
constexpr std::uint32_t bracket_cost = 12;  // for each number inside
constexpr std::uint32_t large_product_cost = 20;
constexpr std::uint32_t untidy_cost = 1;
constexpr double large_product = 40;
constexpr double huge_product = 100;

bool is_sum(Operator op) { return op == Operator::add || op == Operator::subtract; }
bool is_product(Operator op) { return op == Operator::multiply || op == Operator::divide; }
bool commutes(Operator op) { return op == Operator::add || op == Operator::multiply; }

bool continues_run(const Tree& part, Operator op) {
  return is_sum(op) ? is_sum(part.op) : is_product(op) && is_product(part.op);
}

/// The members of a run read best with the longer first, and then the larger.
bool reads_before(const Tree& first, const Tree& second) {
  return first.numbers != second.numbers ? first.numbers > second.numbers
                                         : first.worth.value > second.worth.value;
}

bool belongs_on_left(const Tree& part, Operator op, const Tree& other) {
  const bool continues = continues_run(part, op);
  return continues != continues_run(other, op) ? continues : reads_before(part, other);
}

/// Whether `right` would read better before the last member of the run `left`.
bool out_of_order(const Tree& left, Operator op, const Tree& right) {
  if (!continues_run(left, op)) return false;
  return left.op == op ? reads_before(right, *left.right) : commutes(op);
}

std::uint32_t brackets(const Tree& part) {
  return is_sum(part.op) ? bracket_cost * part.numbers : 0;
}

std::uint32_t power_operand(const Tree& part) {
  const double digits = std::log2(1 + std::abs(part.worth.value));
  return multiply_cost * part.numbers + static_cast<std::uint32_t>(digits);
}

std::uint32_t operator_cost(const Tree& left, Operator op, const Tree& right, double result) {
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

std::uint32_t step_cost(const Tree& left, Operator op, const Tree& right, Worth result) {
  std::uint32_t cost = operator_cost(left, op, right, result.value);
  if (result.value < 0) cost += negative_cost;
  if (continues_run(right, op)) cost += nested_run_cost;
  if (!result.whole) cost += fraction_cost + (result.value > 1 ? untidy_cost : 0);
  if (out_of_order(left, op, right)) cost += untidy_cost;
  return cost;
}

/// In form B, an inner part that is worth 0, 1 or −1 is that constant.
Form inner_form_b(const Tree& part) {
  if (part.worth.is(0)) return Form::zero();
  if (part.worth.is(1)) return Form::one();
  return part.worth.is(-1) ? -Form::one() : part.form_b;
}

Form combine(Form left, Operator op, Form right, Worth left_worth, Worth result) {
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

}  // namespace

Worth Worth::of(const Fraction& fraction) {
  return {static_cast<double>(fraction.numerator()) / static_cast<double>(fraction.denominator()),
          fraction.is_whole()};
}

Expression Tree::expression() const {
  if (is_number()) return Expression(static_cast<int>(worth.value));
  return {left->expression(), op, right->expression()};
}

Tree step_of(const Tree& left, Operator op, const Tree& right, Worth result) {
  return {
      .worth = result,
      .form_a = combine(left.form_a, op, right.form_a, left.worth, result),
      .form_b = combine(inner_form_b(left), op, inner_form_b(right), left.worth, result),
      .left = &left,
      .right = &right,
      .awkwardness = left.awkwardness + right.awkwardness + step_cost(left, op, right, result),
      .op = op,
      .numbers = static_cast<std::uint8_t>(left.numbers + right.numbers),
      .uses_power = op == Operator::power || left.uses_power || right.uses_power,
  };
}

Tree* Forest::keep(const Tree& tree) {
  return new (memory_.allocate(sizeof(Tree), alignof(Tree))) Tree(tree);
}

const Tree* Forest::leaf(int number) {
  const Form form = Form::of(number);
  return keep({.worth = {static_cast<double>(number), true}, .form_a = form, .form_b = form});
}

const Tree* Forest::join(const Tree* left, Operator op, const Tree* right, Worth result) {
  if (commutes(op) && belongs_on_left(*right, op, *left)) std::swap(left, right);
  return keep(step_of(*left, op, *right, result));
}

}  // namespace bot24::solver
