#include "power_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace bot24::solver {
namespace {

/// Far above the rounding error of any three steps.
constexpr double tolerance = 1e-9;

struct Part {
  Fraction value;
  Node* node;
  bool uses_power = false;
};

/// The size of a step's result, rounded. NaN or infinite for some steps that have none.
double size_of(Worth left, Operator op, Worth right) {
  switch (op) {
    case Operator::add: return std::abs(left.value + right.value);
    case Operator::subtract: return std::abs(left.value - right.value);
    case Operator::multiply: return std::abs(left.value * right.value);
    case Operator::divide: return std::abs(left.value / right.value);
    case Operator::power: break;
  }
  return right.whole ? std::pow(std::abs(left.value), right.value) : std::nan("");
}

/// Given one side of the last step, the sizes that the other side can have.
class NeededSizes {
 public:
  NeededSizes(double known, double target)
      : any_(target <= 1),
        sizes_{target - known,
               target + known,
               target * known,
               target / known,
               known / target,
               std::pow(target, 1 / known),
               std::log(target) / std::log(std::abs(known))} {
    for (double& size : sizes_) size = std::abs(size);
  }

  /// False only if a part of that size surely misses the target.
  bool may_include(double size) const {
    const double margin = tolerance * (size + 1);
    return any_ || std::ranges::any_of(
                       sizes_, [&](double needed) { return std::abs(size - needed) < margin; });
  }

 private:
  /// Zero times anything is 0, and anything to the power of zero is 1.
  bool any_;
  std::array<double, 7> sizes_;
};

/// Calls `visit(left, op, right)` for every step that joins the two.
template <class Visit>
void for_each_step(const Part& a, const Part& b, Visit visit) {
  visit(a, Operator::add, b);
  visit(a, Operator::multiply, b);
  visit(a, Operator::subtract, b);
  visit(b, Operator::subtract, a);
  visit(a, Operator::divide, b);
  visit(b, Operator::divide, a);
  visit(a, Operator::power, b);
  visit(b, Operator::power, a);
}

/// An exponent keeps its sign, so this tries every signed tree. Exact arithmetic is slow, and is
/// spent only on pairs of numbers and on what may be a solution.
class PowerSearch {
 public:
  PowerSearch(const Hand& hand, int target, bool whole_only, Arena& arena)
      : hand_(hand),
        target_(target),
        whole_only_(whole_only),
        arena_(arena),
        root_(arena.keep(Node{Worth::of(target)})) {}

  Node* run(Subset whole) && {
    for (const Subset subset : hand_.subsets()) {
      if (hand_.count(subset) < std::min(3, hand_.count(whole))) list_parts(subset);
    }
    for (const auto [small, large] : hand_.splits(whole)) {
      if (hand_.count(large) <= 2) {
        join_listed(large, small);
      } else {
        join_three_to(parts_[small].front(), large);
      }
    }
    return root_->first_edge != nullptr ? root_ : nullptr;
  }

 private:
  static_assert(max_numbers_with_powers == 4);

  template <class Visit>
  void for_each_last_step(Subset subset, Visit visit) const {
    for (const auto [small, large] : hand_.splits(subset)) {
      for (const Part& a : parts_[large]) {
        for (const Part& b : parts_[small]) for_each_step(a, b, visit);
      }
    }
  }

  std::optional<Part> work_out(const Part& left, Operator op, const Part& right) {
    const auto value = calculate(left.value, op, right.value);
    if (!value || (whole_only_ && !value->is_whole())) return std::nullopt;
    Node* const node = arena_.keep(Node{Worth::of(*value)});
    node->add_edge(left.node, op, right.node, arena_);
    return Part{*value, node, op == Operator::power || left.uses_power || right.uses_power};
  }

  void list_parts(Subset subset) {
    auto& parts = parts_[subset];
    if (hand_.count(subset) == 1) {
      const Ratio number = hand_.smallest(subset);
      parts.push_back({number.fraction(), arena_.keep(Node{number.worth()})});
    }
    for_each_last_step(subset, [&](const Part& left, Operator op, const Part& right) {
      if (const auto part = work_out(left, op, right)) parts.push_back(*part);
    });
  }

  void join_listed(Subset first, Subset second) {
    for (const Part& a : parts_[first]) {
      const NeededSizes needed(a.node->worth.value, target_);
      for (const Part& b : parts_[second]) {
        if (needed.may_include(std::abs(b.node->worth.value))) keep_solutions(a, b);
      }
    }
  }

  void join_three_to(const Part& card, Subset three) {
    const NeededSizes needed(card.node->worth.value, target_);
    for_each_last_step(three, [&](const Part& left, Operator op, const Part& right) {
      if (!needed.may_include(size_of(left.node->worth, op, right.node->worth))) return;
      if (const auto part = work_out(left, op, right)) keep_solutions(*part, card);
    });
  }

  void keep_solutions(const Part& a, const Part& b) {
    for_each_step(a, b, [&](const Part& left, Operator op, const Part& right) {
      if (op != Operator::power && !left.uses_power && !right.uses_power) return;
      const Worth first = left.node->worth;
      const Worth second = right.node->worth;
      const double margin = tolerance * (target_ + std::abs(first.value));
      if (std::abs(size_of(first, op, second) - target_) <= margin &&
          calculate(left.value, op, right.value) == target_) {
        root_->add_edge(left.node, op, right.node, arena_);
      }
    });
  }

  const Hand& hand_;
  int target_;
  bool whole_only_;
  Arena& arena_;
  Node* root_;
  /// Of the subsets with one or two numbers.
  std::array<std::vector<Part>, 1 << max_numbers_with_powers> parts_;
};

}  // namespace

Node* find_with_powers(const Hand& hand, Subset subset, int target, bool whole_only, Arena& arena) {
  return PowerSearch(hand, target, whole_only, arena).run(subset);
}

}  // namespace bot24::solver
