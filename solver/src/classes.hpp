#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "arena.hpp"
#include "tree.hpp"

namespace bot24::solver {

/// Groups trees that share form A or form B, directly or through other trees.
class Classes {
 public:
  /// `trees` all have the same value, and outlive this.
  Classes(std::span<const Tree* const> trees, Arena& arena);

  /// The most natural member of each class, the easiest first.
  Trees leaders() const;
  /// Null if no tree shares a form with `tree`.
  const Tree* leader_of(const Tree& tree) const;

 private:
  using Index = std::uint32_t;
  static constexpr Index nobody = ~Index{0};

  /// The first tree that was seen with a form.
  struct Slot {
    std::uint64_t key = 0;
    Index owner = nobody;
  };

  std::size_t slot_of(std::uint64_t key) const;
  Index root(Index index) const;
  bool more_natural(Index first, Index second) const;
  void merge(Index first, Index second);

  std::span<const Tree* const> trees_;
  std::pmr::vector<Slot> slots_;
  /// Union-find, where a class's root is its most natural member.
  mutable std::pmr::vector<Index> parents_;
};

}  // namespace bot24::solver
