#pragma once

#include "value_table.hpp"

namespace bot24::solver {

/// Works upwards, and so finds every target that a hand can make. It gives the same nodes as
/// `PlainSearch`, at many times the cost, and leaves out no tree that is multiplied by zero.
class FullSearch {
 public:
  FullSearch(const Hand& hand, bool whole_only, Arena& arena);

  /// Null if the subset cannot make the target.
  Node* find(Subset subset, int target);

  std::vector<int> targets(Subset subset) const;

 private:
  using Entry = ValueTable::Entry;

  void add_steps(Subset subset, Entry* a, Entry* b);

  const Hand& hand_;
  bool whole_only_;
  Arena& arena_;
  ValueTable table_;
  std::array<std::vector<Entry*>, max_subsets> values_;
};

}  // namespace bot24::solver
