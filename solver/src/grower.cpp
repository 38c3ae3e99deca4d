#include "grower.hpp"

#include <cmath>

#include "step.hpp"

namespace bot24::solver {
namespace {

/// By the count of numbers. Four have too few parts for merging to pay, unless rules multiply them.
constexpr std::array<std::size_t, max_numbers + 1> recent_parts{0, 0, 0, 0, 0, 256, 2048};
constexpr std::size_t recent_parts_under_rules = 256;
constexpr std::size_t usual_trees = 64;

Worth with_sign(Worth size, bool negative) {
  return {negative && size.value != 0 ? -size.value : size.value, size.whole};
}

}  // namespace

Grower::Grower(const Hand& hand, Options options, Arena& arena)
    : options_(options), arena_(arena), identity_(arena.room_for<char>(1)), recent_(&arena) {
  const std::size_t usual = recent_parts[hand.count(hand.all())];
  if (options.merges) {
    recent_.resize(options.rules != nullptr ? std::max(2 * usual, recent_parts_under_rules)
                                            : usual);
  }
}

template <class Take>
void Grower::for_each_writing(const Tree& a, Operator op, const Tree& b, Worth size,
                              Take take) const {
  if ((a.places & b.places) != 0) return;
  const auto write = [&](const Tree& left, const Tree& right, Worth worth) {
    if (options_.rules->allows_step(left, op, right)) take(step_of(left, op, right, worth));
  };
  Worth worth = size;
  if (!options_.is_signed) {
    const bool differ = a.is_negative() != b.is_negative();
    worth = with_sign(size, is_sum(op) ? a.is_negative() : differ);
    if (is_sum(op) && differ) op = op == Operator::add ? Operator::subtract : Operator::add;
  }
  // Of two writings that are equally easy the first is kept, so reading order goes first.
  const bool swaps = commutes(op) && awkwardness::belongs_on_left(b, op, a);
  write(swaps ? b : a, swaps ? a : b, worth);
  if (commutes(op)) write(swaps ? a : b, swaps ? b : a, worth);
  if (op == Operator::subtract && !options_.is_signed) write(b, a, with_sign(worth, true));
}

template <class Take>
void Grower::for_each_tree(Node& node, Take take) {
  if (node.first_edge == nullptr && options_.rules == nullptr) return take(leaf_of(node.worth, 0));
  if (node.first_edge == nullptr) {
    const auto numbers = options_.rules->numbers();
    for (std::size_t place = 0; place < numbers.size(); ++place) {
      const Worth own = numbers[place].worth();
      if ((options_.is_signed ? own.value : std::abs(own.value)) == node.worth.value)
        take(leaf_of(own, static_cast<Subset>(1U << place)));
    }
  }
  for (const Edge* edge = node.first_edge; edge != nullptr; edge = edge->next) {
    for (const Tree* a = parts_of(*edge->left); a != nullptr; a = a->next) {
      for (const Tree* b = parts_of(*edge->right); b != nullptr; b = b->next) {
        if (options_.rules != nullptr) {
          for_each_writing(*a, edge->op, *b, node.worth, take);
        } else {
          const bool swaps = commutes(edge->op) && awkwardness::belongs_on_left(*b, edge->op, *a);
          take(step_of(swaps ? *b : *a, edge->op, swaps ? *a : *b, node.worth));
        }
      }
    }
  }
}

void Grower::grow(Node& root, Trees& trees) {
  trees.reserve(usual_trees);
  for_each_tree(root, [&](const Tree& tree) {
    if (options_.rules == nullptr || (!tree.is_negative() && options_.rules->has_required(tree)))
      trees.push_back(arena_.keep(tree));
  });
}

const Tree* Grower::grow_parts(Node& node) {
  node.grown_by = identity_;
  node.first_tree = nullptr;
  const std::size_t growth = ++growths_;
  Tree** end = &node.first_tree;
  for_each_tree(node, [&](const Tree& part) {
    if (Tree* const kept = keep_part(growth, part)) end = &(*end = kept)->next;
  });
  return node.first_tree;
}

/// Null if the part has merged with an earlier one.
inline Tree* Grower::keep_part(std::size_t growth, const Tree& part) {
  if (recent_.empty()) return arena_.keep(part);
  // All that a later step, the rules or the classes can tell of a part, but for its awkwardness.
  const OperatorSet watched =
      bit_of(Operator::power) | (options_.rules != nullptr ? options_.rules->required() : 0);
  const auto shape = [&](const Tree& tree) -> std::uint64_t {
    return tree.places | (tree.operators & watched) << 8U | precedence(tree.op) << 16U |
           (tree.is_negative() ? 1U << 24U : 0U);
  };
  const std::uint64_t hash =
      (part.form_a.code() * 3 + part.form_b.code() + (shape(part) << 20U) + growth) * golden_ratio;
  Recent& recent = recent_[(hash >> 40U) & (recent_.size() - 1)];
  Tree* const rival = recent.growth == growth ? recent.tree : nullptr;
  if (rival == nullptr || rival->form_a != part.form_a || rival->form_b != part.form_b ||
      shape(*rival) != shape(part)) {
    recent = {growth, arena_.keep(part)};
    return recent.tree;
  }
  if (part.awkwardness < rival->awkwardness) {
    Tree* const next = rival->next;
    *rival = part;
    rival->next = next;
  }
  return nullptr;
}

}  // namespace bot24::solver
