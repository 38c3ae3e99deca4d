#pragma once

#include <functional>
#include <span>

#include "bot/game/basics.hpp"

namespace bot24::game {

/// What is on the table, at the start of a hand or part of the way through it.
using Numbers = std::vector<Fraction>;

/// A number of the table, or a step that joins two parts. A route is the part that joins them all.
struct Part {
  Fraction value;
  solver::Operator op = solver::Operator::add;
  const Part* left = nullptr;
  const Part* right = nullptr;
  /// How many of the table's numbers it takes.
  int size = 1;

  bool is_number() const { return left == nullptr; }
  bool is(solver::Operator wanted) const { return !is_number() && op == wanted; }
  solver::Step step() const { return {left->value, op, right->value, value}; }

  /// The first part that passes the test, in the order of working. Null if none does.
  const Part* find(const auto& test) const {
    if (!is_number()) {
      if (const Part* found = left->find(test)) return found;
      if (const Part* found = right->find(test)) return found;
    }
    return test(*this) ? this : nullptr;
  }
  bool contains(const Part& other) const {
    return find([&](const Part& part) { return &part == &other; }) != nullptr;
  }
};

/// From left to right, without those of the part that is left out.
Numbers numbers_in(const Part& part, const Part* left_out = nullptr);

/// A route lasts only as long as the call.
using RouteVisitor = std::function<void(const Part& route)>;

/// Which steps a route may take.
enum class Stepping {
  /// Those with a whole result that is not negative.
  plain,
  any,
  /// Also `a + b` beside `b + a`, for rules that tell them apart.
  in_either_order,
};

/// Every way to join the numbers into the target with + − × ÷. The solver gives one form of each
/// solution, and a method may need another. Only for as many numbers as a card hand has.
void visit_routes(const Numbers& numbers, int target, Stepping stepping, const RouteVisitor& visit);

/// The routes that those steps stand for: more than one where a result equals another number.
void visit_routes(const Numbers& numbers, std::span<const solver::Step> steps,
                  const RouteVisitor& visit);

/// Of those, the ones that have the solution's numbers in the order in which it writes them.
void visit_routes(const solver::Expression& solution, const RouteVisitor& visit);

/// The step must take two of the numbers.
Numbers after_step(Numbers numbers, const solver::Step& step);

}  // namespace bot24::game
