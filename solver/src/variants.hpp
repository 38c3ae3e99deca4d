#pragma once

#include <unordered_map>

#include "hand.hpp"
#include "tree.hpp"

namespace bot24::solver {

/// Finds the ways to write a tree with a puzzle's own numbers that obey its restrictions.
///
/// The plain search sees only the numbers' sizes, and takes no negative step. So each of its trees
/// stands for all those with parts swapped or signs turned: `(5−3)×12` for `12×(5+(−3))`.
class Variants {
 public:
  struct Written {
    Expression expression;
    std::uint32_t awkwardness;
  };

  /// Whether the trees are over the numbers' sizes, or have their signs already.
  enum class Signs { open, settled };

  Variants(std::span<const int> numbers, Restrictions restrictions, Signs signs, Forest& forest)
      : numbers_(numbers), restrictions_(restrictions), signs_(signs), forest_(forest) {}

  /// The easiest one that is not negative, for a tree over all the numbers.
  std::optional<Written> easiest(const Tree& tree);

 private:
  struct Variant {
    Tree tree;
    /// By their places in the puzzle.
    Subset used;
  };
  /// Only the easiest is kept of those with the same numbers and sign.
  using List = std::vector<Variant>;

  const List& list_of(const Tree& tree, List& scratch);
  List of_number(const Tree& number) const;
  List of_step(const Tree& step, const List& lefts, const List& rights) const;
  void offer(List& list, const Variant& left, Operator op, const Variant& right, Worth worth) const;

  std::span<const int> numbers_;
  Restrictions restrictions_;
  Signs signs_;
  Forest& forest_;
  std::unordered_map<const Tree*, List> shared_parts_;
};

}  // namespace bot24::solver
