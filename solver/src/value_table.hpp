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

  /// Null if there is none.
  Entry* find(Subset subset, Ratio exact) {
    return find_in(chain_of(subset, exact.worth()), subset, exact);
  }

  /// The entry, and whether it is new.
  std::pair<Entry*, bool> find_or_add(Subset subset, Ratio exact) {
    const Worth worth = exact.worth();
    Entry*& chain = chain_of(subset, worth);
    if (Entry* const entry = find_in(chain, subset, exact)) return {entry, false};
    chain = arena_.keep(Entry{{worth}, exact, chain, subset});
    return {chain, true};
  }

 private:
  Entry*& chain_of(Subset subset, Worth worth) {
    if (buckets_.empty()) buckets_.resize(std::size_t{1} << index_bits_);
    const auto bits = std::bit_cast<std::uint64_t>(worth.value);
    return buckets_[((bits ^ (bits >> 32) ^ subset) * golden_ratio) >> (64 - index_bits_)];
  }

  static Entry* find_in(Entry* chain, Subset subset, Ratio exact) {
    while (chain != nullptr && !(chain->subset == subset && chain->exact == exact))
      chain = chain->next_in_bucket;
    return chain;
  }

  int index_bits_;
  Arena& arena_;
  std::pmr::vector<Entry*> buckets_;
};

}  // namespace bot24::solver
