#pragma once

#include <span>

#include "pairing.hpp"
#include "value_table.hpp"

namespace bot24::solver {

/// Finds how numbers, none negative, make a target with + − × ÷ and no negative step. Every other
/// tree that makes it shares both its forms with one of these.
///
/// It lists the values of the subsets of up to half the hand, and works down from the target. Where
/// both sides of a step are listed, it scans the pairs, eight at a time. Where only one is, five
/// values of the other side will do, and each becomes a goal.
class PlainSearch {
 public:
  /// With `whole_only`, no step gives a fraction.
  PlainSearch(const Hand& hand, bool whole_only, Arena& arena);

  /// Null if the subset cannot make the target.
  Node* find(Subset subset, int target);

 private:
  struct Value {
    Ratio exact;
    /// Few values are part of a solution, so their nodes are made on demand.
    Node* node;
  };

  /// A subset's different values.
  struct List {
    Value* values;
    /// The same, eight at a time.
    Sides<Lanes>* blocks;
    std::size_t count;
  };

  /// One value of a split's small side, paired with a block of its large side.
  struct Row {
    Pairing<Lanes> pairing;
    Value* known;
    Split split;
    std::uint8_t start;
  };

  /// It gets its node with its first edge.
  struct Goal {
    Subset subset;
    Ratio exact;
    Node* node;
  };

  bool is_listed(Subset subset) const { return hand_.count(subset) <= listed_count_; }
  std::span<Value> values(Subset subset) { return {lists_[subset].values, lists_[subset].count}; }
  void list(Subset subset);
  std::size_t row_count(Split split) const;
  void make_rows(Subset subset);

  Node* node_of(Subset subset, Value& value);
  Node* search(Subset subset, Ratio exact);
  void find_edges(Goal& goal);
  void scan(Goal& goal, std::span<const Row> rows);
  void work_down(Goal& goal, Split split, Value& known);
  void confirm(Goal& goal, Split split, Value& known, Value& other);
  void add_edge(Goal& goal, Node* left, Operator op, Node* right);

  const Hand& hand_;
  Arena& arena_;
  int listed_count_;
  bool whole_only_;
  std::array<List, max_subsets> lists_;
  /// For the splits with both sides listed, made when a subset has its first goal.
  std::array<Row*, max_subsets> first_rows_;
  std::array<Row*, max_subsets> ends_of_rows_;
  std::uint64_t subsets_with_rows_ = 0;
  /// The goals that take long to try, whether they were met or not.
  ValueTable tried_;
};

}  // namespace bot24::solver
