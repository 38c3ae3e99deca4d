#include "variants.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "operators.hpp"

namespace bot24::solver {
namespace {

bool is_negative(const Tree& tree) { return tree.worth.value < 0; }

Worth with_sign(Worth size, bool negative) {
  return {negative ? -size.value : size.value, size.whole};
}

bool needs_brackets(const Tree& part, int needed) {
  return !part.is_number() && precedence(part.op) < needed;
}

}  // namespace

std::optional<Variants::Written> Variants::easiest(const Tree& tree) {
  List left;
  List right;
  for (const auto& [whole, used] :
       of_step(tree, list_of(*tree.left, left), list_of(*tree.right, right))) {
    if (!is_negative(whole)) return Written{whole.expression(), whole.awkwardness};
  }
  return std::nullopt;
}

const Variants::List& Variants::list_of(const Tree& tree, List& scratch) {
  if (const auto known = shared_parts_.find(&tree); known != shared_parts_.end()) {
    return known->second;
  }
  if (tree.is_number()) return shared_parts_[&tree] = of_number(tree);
  List list = of_step(tree, list_of(*tree.left, scratch), list_of(*tree.right, scratch));
  // A tree has at most one part so large, and no other tree has that part.
  const bool is_shared = tree.numbers + 1U < numbers_.size();
  return (is_shared ? shared_parts_[&tree] : scratch) = std::move(list);
}

Variants::List Variants::of_number(const Tree& number) const {
  List list;
  for (std::size_t place = 0; place < numbers_.size(); ++place) {
    const int own = numbers_[place];
    if (number.worth.is(signs_ == Signs::open ? std::abs(own) : own)) {
      list.push_back({*forest_.leaf(own), static_cast<Subset>(1U << place)});
    }
  }
  return list;
}

Variants::List Variants::of_step(const Tree& step, const List& lefts, const List& rights) const {
  using enum Operator;
  List list;
  if (restrictions_.no_fractions && !step.worth.whole) return list;
  for (const Variant& a : lefts) {
    for (const Variant& b : rights) {
      if ((a.used & b.used) != 0) continue;
      Operator op = step.op;
      Worth worth = step.worth;
      if (signs_ == Signs::open) {
        const bool differ = is_negative(a.tree) != is_negative(b.tree);
        const bool is_sum = op == add || op == subtract;
        worth = with_sign(worth, is_sum ? is_negative(a.tree) : differ);
        if (is_sum && differ) op = op == add ? subtract : add;
      }
      offer(list, a, op, b, worth);
      if (op == add || op == multiply) offer(list, b, op, a, worth);
      if (op == subtract && signs_ == Signs::open) offer(list, b, op, a, with_sign(worth, true));
    }
  }
  return list;
}

void Variants::offer(List& list, const Variant& left, Operator op, const Variant& right,
                     Worth worth) const {
  const bool adjoin = static_cast<int>(std::bit_width(left.used)) == std::countr_zero(right.used);
  if (restrictions_.ordered && !adjoin) return;
  if (restrictions_.no_brackets && (needs_brackets(left.tree, needed_on_left(op)) ||
                                    needs_brackets(right.tree, needed_on_right(op)))) {
    return;
  }
  const Variant made{step_of(left.tree, op, right.tree, worth),
                     static_cast<Subset>(left.used | right.used)};
  const auto rival = std::ranges::find_if(list, [&](const Variant& other) {
    return other.used == made.used && is_negative(other.tree) == is_negative(made.tree);
  });
  if (rival == list.end()) {
    list.push_back(made);
  } else if (made.tree.awkwardness < rival->tree.awkwardness) {
    *rival = made;
  }
}

}  // namespace bot24::solver
