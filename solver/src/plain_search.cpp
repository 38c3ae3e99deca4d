#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "ratio.hpp"
#include "search.hpp"

namespace bot24::solver {
namespace {

/// Every value that the small subsets of a hand can make, indexed for look-up.
class ValueTable {
 public:
  using Index = std::uint16_t;
  struct Range {
    Index begin;
    Index end;
  };

  ValueTable(const Hand& hand, int max_count, Forest& forest)
      : forest_(forest),
        shift_(64 - bucket_bits[max_count]),
        entries_(forest.memory()),
        buckets_(std::size_t{1} << bucket_bits[max_count], forest.memory()) {
    entries_.reserve(1 + max_entries[max_count]);
    entries_.emplace_back();  // index 0 ends a bucket's chain
    for (const Subset subset : hand.subsets()) {
      if (hand.count(subset) <= max_count) fill(hand, subset);
    }
  }

  Range entries(Subset subset) const { return ranges_[subset]; }
  Ratio value(Index index) const { return entries_[index].value; }

  /// Few entries are part of a solution, so their trees are built on demand.
  const Tree* tree(Index index) {
    Entry& entry = entries_[index];
    if (entry.tree == nullptr) {
      entry.tree = forest_.join(tree(entry.left), entry.op, tree(entry.right), entry.value.worth());
    }
    return entry.tree;
  }

  void look_up(Subset subset, Ratio wanted, Trees& found) {
    for (Index index = buckets_[bucket(subset, wanted)]; index != 0; index = entries_[index].next) {
      const Entry& entry = entries_[index];
      if (entry.subset == subset && entry.value == wanted) found.push_back(tree(index));
    }
  }

 private:
  struct Entry {
    Ratio value;
    const Tree* tree;
    Index left;
    Index right;
    Index next;
    Operator op;
    Subset subset;
  };

  // By the most numbers in a subset. One to four numbers have 1, 5, 75 and 1,875 trees, and the
  // hand has at most two numbers more. Most look-ups miss, so the buckets are mostly empty.
  static constexpr std::array<std::size_t, 5> max_entries{0, 3, 34, 805, 29'706};
  static constexpr std::array<int, 5> bucket_bits{0, 5, 11, 13, 16};

  std::size_t bucket(Subset subset, Ratio value) const {
    constexpr std::uint64_t golden_ratio = 0x9e37'79b9'7f4a'7c15;
    const std::uint64_t hash = value.hash();
    return ((hash ^ (hash >> 32) ^ subset) * golden_ratio) >> shift_;
  }

  void fill(const Hand& hand, Subset subset) {
    const auto begin = static_cast<Index>(entries_.size());
    if (hand.count(subset) == 1) {
      const int number = hand.smallest(subset);
      add(subset, {number}, 0, Operator{}, 0);
      entries_.back().tree = forest_.leaf(number);
    }
    for (const auto [small, large] : hand.splits(subset)) {
      for (Index a = ranges_[large].begin; a < ranges_[large].end; ++a) {
        for (Index b = ranges_[small].begin; b < ranges_[small].end; ++b) add_steps(subset, a, b);
      }
    }
    ranges_[subset] = {begin, static_cast<Index>(entries_.size())};
  }

  void add_steps(Subset subset, Index a, Index b) {
    const Outcomes outcomes(value(a), value(b));
    const bool swapped = outcomes.first_is_less();
    add(subset, outcomes.sum(), a, Operator::add, b);
    add(subset, outcomes.distance(), swapped ? b : a, Operator::subtract, swapped ? a : b);
    add(subset, outcomes.product(), a, Operator::multiply, b);
    if (!value(b).is_zero()) add(subset, outcomes.first_over_second(), a, Operator::divide, b);
    if (!value(a).is_zero()) add(subset, outcomes.second_over_first(), b, Operator::divide, a);
  }

  void add(Subset subset, Ratio result, Index left, Operator op, Index right) {
    Index& head = buckets_[bucket(subset, result)];
    entries_.push_back({result, nullptr, left, right, head, op, subset});
    head = static_cast<Index>(entries_.size() - 1);
  }

  Forest& forest_;
  int shift_;
  std::pmr::vector<Entry> entries_;
  std::pmr::vector<Index> buckets_;
  std::array<Range, max_subsets> ranges_;
};

/// Works down from the target: given one side of the last step, only five values of the other side
/// will do, and those are looked up.
class PlainSearch {
 public:
  PlainSearch(const Hand& hand, Forest& forest)
      : hand_(hand),
        forest_(forest),
        tabled_count_(std::max(1, hand.count(hand.all()) - 2)),
        table_(hand, tabled_count_, forest),
        found_(forest.memory()) {
    found_.reserve(usual_trees);
  }

  Trees run(int target) && {
    make(hand_.all(), {target});
    return std::move(found_);
  }

 private:
  using Index = ValueTable::Index;
  enum class Side { left, right };

  static constexpr std::size_t usual_trees = 64;

  bool is_tabled(Subset subset) const { return hand_.count(subset) <= tabled_count_; }

  /// Appends every tree over `subset` that is worth `goal`.
  void make(Subset subset, Ratio goal) {
    for (const auto [small, large] : hand_.splits(subset)) {
      const auto [begin, end] = table_.entries(small);
      for (Index known = begin; known < end; ++known) complete(known, large, goal);
    }
  }

  /// Appends every tree whose last step joins `known` with a tree over `rest`.
  void complete(Index known, Subset rest, Ratio goal) {
    const bool tabled = is_tabled(rest);
    const auto attempt = [&](Side known_side, Operator op, Ratio needed) {
      const std::size_t first = found_.size();
      tabled ? table_.look_up(rest, needed, found_) : make(rest, needed);
      if (found_.size() > first) join_from(first, known, known_side, op, goal);
    };

    const Outcomes outcomes(goal, table_.value(known));
    const Ratio distance = outcomes.distance();
    attempt(Side::right, Operator::subtract, outcomes.sum());
    attempt(Side::left, outcomes.first_is_less() ? Operator::subtract : Operator::add, distance);
    if (distance.is_zero()) attempt(Side::left, Operator::subtract, distance);
    if (table_.value(known).is_zero()) {
      if (goal.is_zero()) absorb(known, rest);
      return;
    }
    attempt(Side::left, Operator::multiply, outcomes.first_over_second());
    attempt(Side::right, Operator::divide, outcomes.product());
    if (!goal.is_zero()) attempt(Side::left, Operator::divide, outcomes.second_over_first());
  }

  /// Makes each tree found since `first` into one side of a step.
  void join_from(std::size_t first, Index known, Side known_side, Operator op, Ratio goal) {
    const Tree* const other = table_.tree(known);
    const Worth worth = goal.worth();
    for (const Tree*& tree : std::span(found_).subspan(first)) {
      tree = known_side == Side::left ? forest_.join(other, op, tree, worth)
                                      : forest_.join(tree, op, other, worth);
    }
  }

  /// Zero times anything is zero, so here there is no value to look up.
  void absorb(Index zero, Subset rest) {
    const auto append = [&](Operator op, const Tree* tree) {
      found_.push_back(forest_.join(table_.tree(zero), op, tree, {0, true}));
    };
    // Beside so many numbers the zero is a card, and the forms are 0 whatever it multiplies.
    if (!is_tabled(rest)) return append(Operator::multiply, total(rest));
    const auto [begin, end] = table_.entries(rest);
    for (Index index = begin; index < end; ++index) {
      append(Operator::multiply, table_.tree(index));
      if (!table_.value(index).is_zero()) append(Operator::divide, table_.tree(index));
    }
  }

  const Tree* total(Subset subset) {
    const Tree* const last = forest_.leaf(hand_.smallest(subset));
    if (hand_.count(subset) == 1) return last;
    const Tree* const others = total(subset & (subset - 1));
    return forest_.join(others, Operator::add, last,
                        {others->worth.value + last->worth.value, true});
  }

  const Hand& hand_;
  Forest& forest_;
  int tabled_count_;
  ValueTable table_;
  Trees found_;
};

}  // namespace

Trees find_plain_trees(const Hand& hand, int target, Forest& forest) {
  return PlainSearch(hand, forest).run(target);
}

}  // namespace bot24::solver
