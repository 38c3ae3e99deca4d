#pragma once

#include <optional>

#include "classes.hpp"
#include "full_search.hpp"
#include "grower.hpp"
#include "plain_search.hpp"

namespace bot24::solver {

inline const Restrictions unrestricted;

/// One hand under its restrictions, searched once and then asked about any target.
class Survey {
 public:
  struct Options {
    bool powers = false;
    /// It lists every value of the hand, which `possible_targets` needs.
    bool lists_everything = false;
  };

  /// The restrictions must outlive it. `target` only tells which search to use.
  Survey(const Numbers& numbers, int target, const Restrictions& restrictions, Options options);

  /// The easiest form that obeys of each distinct solution, the easiest first and those with a
  /// power last. Under `subset`, only those with the fewest numbers.
  Trees solutions(int target);

  /// Where the same solution as the tree stands in the last `solutions`.
  std::optional<std::size_t> position_of(const Tree& tree, const Trees& solutions) const;

  /// All that the numbers' sizes make. Signs and restrictions may rule some of them out.
  std::vector<int> possible_targets() const;

  Expression expression_of(const Tree& tree) const {
    return rules_ ? rules_->expression_of(tree) : tree.expression();
  }
  Arena& arena() { return arena_; }

 private:
  Trees solutions_with(int count, int target);
  Trees solutions_below(Node& root);
  void add_powers(int count, int target, Trees& solutions);
  /// The easiest of these trees in each class, the easiest first.
  Trees best_of(const Trees& trees, const Classes& classes);

  Arena arena_;
  Numbers numbers_;
  const Restrictions& restrictions_;
  bool powers_;
  Hand sizes_;
  /// One of the two is set.
  std::optional<PlainSearch> search_;
  std::optional<FullSearch> full_search_;
  /// Each is set only if it is needed: for negative numbers, and for restrictions.
  std::optional<Rules> negative_rules_;
  std::optional<Rules> rules_;
  /// The classes are those of all the trees, whether they obey or not.
  Grower any_grower_;
  std::optional<Grower> obeying_grower_;

  Trees plain_trees_{&arena_};
  Trees all_trees_{&arena_};
  std::optional<Classes> plain_classes_;
  std::optional<Classes> all_classes_;
};

}  // namespace bot24::solver
