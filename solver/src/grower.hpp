#pragma once

#include "graph.hpp"
#include "rules.hpp"

namespace bot24::solver {

/// Writes out the trees that a node stands for.
///
/// The plain search sees only the numbers' sizes, and takes no negative step. So under `Rules`,
/// each of its edges also stands for those with parts swapped or signs turned: `5+(−3)` for `5−3`.
class Grower {
 public:
  struct Options {
    /// Without any, no number may be negative, and each tree is in reading order.
    const Rules* rules = nullptr;
    /// The nodes have their signs already, and not just their sizes.
    bool is_signed = false;
    /// Of the parts that can stand in for each other, only the easiest is kept.
    bool merges = true;
  };

  Grower(const Hand& hand, Options options, Arena& arena);

  /// Appends those that are not negative, and that the rules accept.
  void grow(Node& root, Trees& trees);

 private:
  /// The last part that was seen with a hash. A part that is pushed out only goes unmerged.
  struct Recent {
    /// Which call of `grow_parts`, since another grower may make this one grow a node again.
    std::size_t growth;
    Tree* tree;
  };

  const Tree* parts_of(Node& node) {
    return node.grown_by == identity_ ? node.first_tree : grow_parts(node);
  }
  const Tree* grow_parts(Node& node);
  Tree* keep_part(std::size_t growth, const Tree& part);

  template <class Take>
  void for_each_tree(Node& node, Take take);
  template <class Take>
  void for_each_writing(const Tree& a, Operator op, const Tree& b, Worth size, Take take) const;

  Options options_;
  Arena& arena_;
  /// An address that no other grower of this search has, even after this one is gone.
  const void* identity_;
  std::pmr::vector<Recent> recent_;
  std::size_t growths_ = 0;
};

}  // namespace bot24::solver
