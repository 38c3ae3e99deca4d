#include <array>
#include <cmath>
#include <vector>

#include "search.hpp"

namespace bot24::solver {
namespace {

struct Part {
  Fraction value;
  const Tree* tree;
};

/// A cheap filter: false only if the step surely misses `target`.
bool may_make(Worth left, Operator op, Worth right, double target) {
  constexpr double tolerance = 1e-9;
  const auto near = [](double value, double goal, double scale) {
    return std::abs(value - goal) <= tolerance * scale;
  };
  const double a = left.value;
  const double b = right.value;
  switch (op) {
    case Operator::add: return near(a + b, target, std::abs(a) + std::abs(b));
    case Operator::subtract: return near(a - b, target, std::abs(a) + std::abs(b));
    case Operator::multiply: return near(a * b, target, target);
    case Operator::divide: return near(a, target * b, std::abs(a));
    case Operator::power:
      // A huge exponent rounds to an even one, so the sign is left to the exact check.
      return right.whole && near(std::pow(std::abs(a), b), target, target);
  }
  return true;
}

/// Calls `visit(left, op, right)` for every last step of a tree over `subset`.
template <class Visit>
void for_each_step(const Hand& hand, Subset subset, std::span<const std::vector<Part>> parts,
                   Visit visit) {
  for (const auto [small, large] : hand.splits(subset)) {
    for (const Part& a : parts[large]) {
      for (const Part& b : parts[small]) {
        visit(a, Operator::add, b);
        visit(a, Operator::multiply, b);
        for (const Operator op : {Operator::subtract, Operator::divide, Operator::power}) {
          visit(a, op, b);
          visit(b, op, a);
        }
      }
    }
  }
}

}  // namespace

// An exponent keeps its sign and a power has no handy inverse, so this tries every signed tree.
// Four numbers have only 7,680.
Trees find_power_trees(const Hand& hand, int target, Forest& forest) {
  std::array<std::vector<Part>, 1 << max_numbers_with_powers> parts;
  for (const Subset subset : hand.subsets()) {
    if (subset == hand.all()) break;
    if (hand.count(subset) == 1) {
      parts[subset].push_back({hand.smallest(subset), forest.leaf(hand.smallest(subset))});
    }
    for_each_step(hand, subset, parts, [&](const Part& left, Operator op, const Part& right) {
      const auto value = calculate(left.value, op, right.value);
      if (!value) return;
      parts[subset].push_back({*value, forest.join(left.tree, op, right.tree, Worth::of(*value))});
    });
  }

  Trees found(forest.memory());
  const Fraction goal = target;
  for_each_step(hand, hand.all(), parts, [&](const Part& left, Operator op, const Part& right) {
    if ((op == Operator::power || left.tree->uses_power || right.tree->uses_power) &&
        may_make(left.tree->worth, op, right.tree->worth, target) &&
        calculate(left.value, op, right.value) == goal) {
      found.push_back(forest.join(left.tree, op, right.tree, Worth::of(goal)));
    }
  });
  return found;
}

}  // namespace bot24::solver
