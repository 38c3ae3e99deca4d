#include "classes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace bot24::solver {
namespace {

/// For target 0 a form equals its negation, and for target 1 its reciprocal.
Form standard(Form form, Worth target) {
  if (target.is(0)) return std::min(form, -form);
  return target.is(1) ? std::min(form, Form::one() / form) : form;
}

inline std::array<std::uint64_t, 2> keys(const Tree& tree) {
  // One tree's form A is never compared with another's form B.
  constexpr std::uint64_t form_b_mark = 0x1319'8a2e'0370'7344;
  if (tree.worth.value > 1) return {tree.form_a.code(), tree.form_b.code() ^ form_b_mark};
  return {standard(tree.form_a, tree.worth).code(),
          standard(tree.form_b, tree.worth).code() ^ form_b_mark};
}

}  // namespace

Classes::Classes(std::span<const Tree* const> trees, Arena& arena)
    : trees_(trees),
      slots_(std::bit_ceil(2 * trees.size() + 1), &arena),
      parents_(trees.size(), &arena) {
  for (Index index = 0; index < trees.size(); ++index) {
    parents_[index] = index;
    for (const std::uint64_t form : keys(*trees[index])) {
      Slot& slot = slots_[slot_of(form)];
      if (slot.owner == nobody) {
        slot = {form, index};
      } else if (parents_[slot.owner] != parents_[index]) {
        merge(slot.owner, index);
      }
    }
  }
}

Trees Classes::leaders() const {
  std::pmr::vector<Index> roots(parents_.get_allocator());
  roots.reserve(trees_.size());
  for (Index index = 0; index < trees_.size(); ++index) {
    if (parents_[index] == index) roots.push_back(index);
  }
  std::ranges::sort(roots, [this](Index a, Index b) { return more_natural(a, b); });
  Trees leaders(roots.size(), parents_.get_allocator());
  std::ranges::transform(roots, leaders.begin(), [this](Index index) { return trees_[index]; });
  return leaders;
}

const Tree* Classes::leader_of(const Tree& tree) const {
  for (const std::uint64_t form : keys(tree)) {
    const Index owner = slots_[slot_of(form)].owner;
    if (owner != nobody) return trees_[root(owner)];
  }
  return nullptr;
}

std::size_t Classes::slot_of(std::uint64_t key) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = key & mask;
  while (slots_[slot].owner != nobody && slots_[slot].key != key) slot = (slot + 1) & mask;
  return slot;
}

Classes::Index Classes::root(Index index) const {
  while (parents_[index] != index) index = parents_[index] = parents_[parents_[index]];
  return index;
}

bool Classes::more_natural(Index first, Index second) const {
  return std::pair(trees_[first]->awkwardness, first) <
         std::pair(trees_[second]->awkwardness, second);
}

void Classes::merge(Index first, Index second) {
  first = root(first);
  second = root(second);
  if (more_natural(second, first)) std::swap(first, second);
  parents_[second] = first;
}

}  // namespace bot24::solver
