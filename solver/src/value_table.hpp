#pragma once

#include <bit>
#include <vector>

#include "graph.hpp"
#include "hand.hpp"

namespace bot24::solver {

/// The nodes that a search has for each subset and value.
class ValueTable {
 public:
  struct Entry : Node {
    Ratio exact;
    Entry* next_in_bucket;
    Subset subset;
  };

  /// It takes no memory until it is used.
  ValueTable(int index_bits, Arena& arena)
      : index_bits_(index_bits), arena_(arena), buckets_(&arena) {}

  /// The entry, and whether it is new.
  std::pair<Entry*, bool> find_or_add(Subset subset, Ratio exact) {
    if (buckets_.empty()) buckets_.resize(std::size_t{1} << index_bits_);
    const Worth worth = exact.worth();
    const auto bits = std::bit_cast<std::uint64_t>(worth.value);
    Entry*& chain = buckets_[((bits ^ (bits >> 32) ^ subset) * golden_ratio) >> (64 - index_bits_)];
    for (Entry* entry = chain; entry != nullptr; entry = entry->next_in_bucket) {
      if (entry->subset == subset && entry->exact == exact) return {entry, false};
    }
    chain = arena_.keep(Entry{{worth}, exact, chain, subset});
    return {chain, true};
  }

 private:
  int index_bits_;
  Arena& arena_;
  std::pmr::vector<Entry*> buckets_;
};

}  // namespace bot24::solver
