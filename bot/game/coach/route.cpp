#include "bot/game/coach/route.hpp"

#include <boost/container/static_vector.hpp>

namespace bot24::game {
namespace {

using solver::Operator;
using Piles = boost::container::static_vector<const Part*, solver::max_numbers>;

/// Calls `visit(left, right, others)` for each choice of two piles, in each order.
void for_each_pair(const Piles& piles, const auto& visit) {
  for (const Part* left : piles) {
    for (const Part* right : piles) {
      if (left == right) continue;
      Piles others;
      std::ranges::copy_if(piles, std::back_inserter(others),
                           [&](const Part* pile) { return pile != left && pile != right; });
      visit(*left, *right, others);
    }
  }
}

Piles with_pile(Piles piles, const Part& joined) {
  piles.push_back(&joined);
  return piles;
}

/// Of `a + b` and `b + a`, the one that is written: the longer part first, or else the larger.
bool is_usual_order(const Part& left, const Part& right) {
  if (left.size != right.size) return left.size > right.size;
  return to_double(left.value) >= to_double(right.value);
}

bool divides(const Fraction& divisor, const Fraction& number) {
  return !divisor.is_whole() || (divisor != 0 && number.numerator() % divisor.numerator() == 0);
}

void join_freely(const Piles& piles, int target, Stepping stepping, const RouteVisitor& visit) {
  if (piles.size() == 1 && piles.front()->value == target) visit(*piles.front());
  for_each_pair(piles, [&](const Part& left, const Part& right, const Piles& others) {
    const bool takes_order = stepping == Stepping::in_either_order || is_usual_order(left, right);
    for (const auto op :
         {Operator::add, Operator::multiply, Operator::subtract, Operator::divide}) {
      if (!takes_order && (op == Operator::add || op == Operator::multiply)) continue;
      // Most divisions leave a remainder, and reducing a fraction is the slow part.
      if (stepping == Stepping::plain && op == Operator::divide &&
          !divides(right.value, left.value))
        continue;
      const auto value = solver::calculate(left.value, op, right.value);
      if (!value || (others.empty() && value != target)) continue;
      if (stepping == Stepping::plain && (!value->is_whole() || value->numerator() < 0)) continue;
      const Part joined{*value, op, &left, &right, left.size + right.size};
      join_freely(with_pile(others, joined), target, stepping, visit);
    }
  });
}

void join_by(std::span<const solver::Step> steps, const Piles& piles, const RouteVisitor& visit) {
  if (steps.empty()) return visit(*piles.back());
  const solver::Step& step = steps.front();
  for_each_pair(piles, [&](const Part& left, const Part& right, const Piles& others) {
    if (left.value != step.left || right.value != step.right) return;
    const Part joined{step.result, step.op, &left, &right, left.size + right.size};
    join_by(steps.subspan(1), with_pile(others, joined), visit);
  });
}

void with_piles_of(const Numbers& numbers, const auto& use) {
  boost::container::static_vector<Part, solver::max_numbers> parts;
  Piles piles;
  for (const Fraction& number : numbers) piles.push_back(&parts.emplace_back(Part{number}));
  use(piles);
}

}  // namespace

Numbers numbers_in(const Part& part, const Part* left_out) {
  Numbers numbers;
  part.find([&](const Part& one) {
    if (one.is_number() && (left_out == nullptr || !left_out->contains(one)))
      numbers.push_back(one.value);
    return false;
  });
  return numbers;
}

void visit_routes(const Numbers& numbers, int target, Stepping stepping,
                  const RouteVisitor& visit) {
  with_piles_of(numbers, [&](const Piles& piles) { join_freely(piles, target, stepping, visit); });
}

void visit_routes(const Numbers& numbers, std::span<const solver::Step> steps,
                  const RouteVisitor& visit) {
  with_piles_of(numbers, [&](const Piles& piles) { join_by(steps, piles, visit); });
}

void visit_routes(const solver::Expression& solution, const RouteVisitor& visit) {
  const Hand written = solution.numbers();
  const Numbers numbers(written.begin(), written.end());
  visit_routes(numbers, solution.steps(), [&](const Part& route) {
    if (numbers_in(route) == numbers) visit(route);
  });
}

Numbers after_step(Numbers numbers, const solver::Step& step) {
  numbers.erase(std::ranges::find(numbers, step.left));
  *std::ranges::find(numbers, step.right) = step.result;
  return numbers;
}

}  // namespace bot24::game
