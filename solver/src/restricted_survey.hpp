#pragma once

#include "classes.hpp"
#include "variants.hpp"

namespace bot24::solver {

/// The distinct solutions of a puzzle with restrictions or negative numbers.
class RestrictedSurvey {
 public:
  RestrictedSurvey(const Puzzle& puzzle, Restrictions restrictions, Forest& forest);

  Solutions solutions() const;
  /// Where the same solution as the tree is listed.
  std::optional<std::size_t> position_of(const Tree& tree) const;

 private:
  struct Solution {
    const Tree* leader;
    Variants::Written written;
  };

  /// One for each class in which some tree has a variant, the easiest first.
  static std::vector<Solution> best_of(const Trees& trees, const Classes& classes,
                                       Variants& variants);
  void add_powers(const Puzzle& puzzle, Restrictions restrictions, Forest& forest);

  Trees plain_trees_;
  Classes plain_classes_;
  Trees all_trees_;
  std::optional<Classes> all_classes_;
  std::vector<Solution> solutions_;
};

}  // namespace bot24::solver
