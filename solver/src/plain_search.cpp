#include "plain_search.hpp"

#include <algorithm>

namespace bot24::solver {
namespace {

__extension__ using Magnitude = unsigned __int128;

/// A goal for fewer numbers is tried again in less time than it takes to remember it.
constexpr int least_remembered_count = 4;

/// By `Joint`: its operator, and whether the known value stands on the right.
constexpr std::array<std::pair<Operator, bool>, 6> joint_steps{{{Operator::subtract, true},
                                                                {Operator::add, false},
                                                                {Operator::subtract, false},
                                                                {Operator::multiply, false},
                                                                {Operator::divide, true},
                                                                {Operator::divide, false}}};

template <class Number>
unsigned joints_in(Ratio known, Ratio other, Ratio goal) {
  const auto sides = [](Ratio ratio) -> Sides<Number> {
    return {static_cast<std::uint64_t>(ratio.above), static_cast<std::uint64_t>(ratio.below)};
  };
  const auto holds = Pairing(sides(known), sides(other)).gives(sides(goal));
  unsigned bits = 0;
  for (std::size_t joint = 0; joint < holds.size(); ++joint)
    bits |= unsigned{holds[joint]} << joint;
  return bits;
}

/// A bit for each `Joint` that holds exactly. The factors are the six numbers and the target, so
/// 128 bits never wrap.
unsigned joints(Ratio known, Ratio other, Ratio goal) {
  const auto all_bits =
      known.above | known.below | other.above | other.below | goal.above | goal.below;
  return all_bits < 1 << 21 ? joints_in<std::uint64_t>(known, other, goal)
                            : joints_in<Magnitude>(known, other, goal);
}

std::size_t blocks_for(std::size_t values) { return (values + lane_count - 1) / lane_count; }

}  // namespace

PlainSearch::PlainSearch(const Hand& hand, bool whole_only, Arena& arena)
    : hand_(hand),
      arena_(arena),
      listed_count_(std::max(1, hand.count(hand.all()) / 2)),
      whole_only_(whole_only),
      tried_(hand.count(hand.all()) == max_numbers ? 11 : 6, arena) {
  for (const Subset subset : hand.subsets()) {
    if (is_listed(subset)) list(subset);
  }
}

void PlainSearch::list(Subset subset) {
  static constexpr std::array<std::size_t, 4> most_values{0, 1, 5, 75};
  static_assert(max_numbers / 2 < most_values.size());
  const std::size_t most = most_values[hand_.count(subset)];
  Value* const first = arena_.room_for<Value>(most);
  Value* end = first;
  const auto add = [&](std::optional<Ratio> result) {
    if (!result) return;
    for (const Value* value = first; value != end; ++value) {
      if (value->exact == *result) return;
    }
    *end++ = {*result, nullptr};
  };
  if (hand_.count(subset) == 1) {
    *end++ = {hand_.smallest(subset), arena_.keep(Node{hand_.smallest(subset).worth()})};
  }
  for (const auto [small, large] : hand_.splits(subset)) {
    for (const Value& a : values(large)) {
      for (const Value& b : values(small)) {
        const Outcomes outcomes(a.exact, b.exact, whole_only_);
        add(outcomes.sum());
        add(outcomes.distance());
        add(outcomes.product());
        add(outcomes.first_over_second());
        add(outcomes.second_over_first());
      }
    }
  }

  const auto count = static_cast<std::size_t>(end - first);
  auto* const blocks = arena_.room_for<Sides<Lanes>>(blocks_for(count));
  for (std::size_t index = 0; index < count; ++index) {
    auto& block = blocks[index / lane_count];
    // The lanes past the end hold a ratio that few goals match.
    if (index % lane_count == 0) block = in_all_lanes({30'011, 20'011});
    block.above[index % lane_count] = static_cast<std::uint16_t>(first[index].exact.above);
    block.below[index % lane_count] = static_cast<std::uint16_t>(first[index].exact.below);
  }
  lists_[subset] = {first, blocks, count};
}

std::size_t PlainSearch::row_count(Split split) const {
  return lists_[split.small].count * blocks_for(lists_[split.large].count);
}

void PlainSearch::make_rows(Subset subset) {
  subsets_with_rows_ |= std::uint64_t{1} << subset;
  std::size_t count = 0;
  for (const Split split : hand_.splits(subset)) {
    if (is_listed(split.large)) count += row_count(split);
  }
  Row* row = first_rows_[subset] = arena_.room_for<Row>(count);
  for (const Split split : hand_.splits(subset)) {
    if (!is_listed(split.large)) continue;
    const List others = lists_[split.large];
    for (Value& known : values(split.small)) {
      const Sides<Lanes> lanes = in_all_lanes(known.exact);
      for (std::size_t start = 0; start < others.count; start += lane_count)
        new (row++) Row{{lanes, others.blocks[start / lane_count]},
                        &known,
                        split,
                        static_cast<std::uint8_t>(start)};
    }
  }
  ends_of_rows_[subset] = row;
}

inline void PlainSearch::scan(Goal& goal, std::span<const Row> rows) {
  const Sides<Lanes> wanted = in_all_lanes(goal.exact);
  for (const Row& row : rows) {
    const auto [a, b, c, d, e, f] = row.pairing.gives(wanted);
    for (unsigned hits = bits_of(std::bit_cast<Lanes>(a | b | c | d | e | f)); hits != 0;
         hits &= hits - 1) {
      const std::size_t index = row.start + std::countr_zero(hits);
      const std::span others = values(row.split.large);
      if (index < others.size()) confirm(goal, row.split, *row.known, others[index]);
    }
  }
}

Node* PlainSearch::find(Subset subset, int target) {
  if (hand_.count(subset) > 1) {
    Goal goal{subset, {target}, nullptr};
    find_edges(goal);
    return goal.node;
  }
  return hand_.smallest(subset) == Ratio{target} ? values(subset).front().node : nullptr;
}

inline Node* PlainSearch::node_of(Subset subset, Value& value) {
  if (value.node != nullptr) return value.node;
  Goal goal{subset, value.exact, nullptr};
  if (hand_.count(subset) == 2) {
    const Split split = hand_.splits(subset).front();
    confirm(goal, split, values(split.small).front(), values(split.large).front());
  } else {
    find_edges(goal);
  }
  return value.node = goal.node;
}

inline Node* PlainSearch::search(Subset subset, Ratio exact) {
  Goal goal{subset, exact, nullptr};
  if (hand_.count(subset) < least_remembered_count) {
    find_edges(goal);
    return goal.node;
  }
  const auto [entry, is_new] = tried_.find_or_add(subset, exact);
  goal.node = entry;
  if (is_new) find_edges(goal);
  return entry->first_edge != nullptr ? entry : nullptr;
}

[[gnu::always_inline]] inline void PlainSearch::find_edges(Goal& goal) {
  if ((subsets_with_rows_ >> goal.subset & 1U) == 0) make_rows(goal.subset);
  std::span<const Row> rows(first_rows_[goal.subset], ends_of_rows_[goal.subset]);
  if (hand_.count(goal.subset) <= listed_count_ + 1) return scan(goal, rows);
  for (const Split split : hand_.splits(goal.subset)) {
    if (is_listed(split.large)) {
      scan(goal, rows.first(row_count(split)));
      rows = rows.subspan(row_count(split));
    } else {
      for (Value& known : values(split.small)) work_down(goal, split, known);
    }
  }
}

void PlainSearch::confirm(Goal& goal, Split split, Value& known, Value& other) {
  unsigned found = joints(known.exact, other.exact, goal.exact);
  if (known.exact.is_zero()) found &= ~(1U << other_over_known);
  if (other.exact.is_zero()) found &= ~(1U << known_over_other);
  // In a listed subset `a − a` counts once. The difficulty model was fitted so.
  if ((found >> other_minus_known & 1U) != 0 && is_listed(goal.subset))
    found &= ~(1U << known_minus_other);
  if (found == 0) return;
  const std::array sides{node_of(split.small, known), node_of(split.large, other)};
  for (; found != 0; found &= found - 1) {
    const auto [op, known_is_right] = joint_steps[std::countr_zero(found)];
    add_edge(goal, sides[known_is_right], op, sides[!known_is_right]);
  }
}

void PlainSearch::work_down(Goal& goal, Split split, Value& known) {
  const Outcomes outcomes(goal.exact, known.exact, whole_only_);
  const auto other = [&](std::optional<Ratio> needed) {
    return needed ? search(split.large, *needed) : nullptr;
  };
  const auto k = [&] { return node_of(split.small, known); };
  if (Node* const x = other(outcomes.sum())) add_edge(goal, x, Operator::subtract, k());
  if (Node* const x = other(outcomes.distance())) {
    add_edge(goal, k(), outcomes.first_is_less() ? Operator::subtract : Operator::add, x);
    if (x->worth.is(0)) add_edge(goal, k(), Operator::subtract, x);
  }
  // Zero times all the rest is left out. Multiplying by its numbers one by one has the same forms.
  if (known.exact.is_zero()) return;
  if (Node* const x = other(outcomes.first_over_second()))
    add_edge(goal, k(), Operator::multiply, x);
  if (Node* const x = other(outcomes.product())) add_edge(goal, x, Operator::divide, k());
  if (Node* const x = other(outcomes.second_over_first())) add_edge(goal, k(), Operator::divide, x);
}

inline void PlainSearch::add_edge(Goal& goal, Node* left, Operator op, Node* right) {
  if (goal.node == nullptr) goal.node = arena_.keep(Node{goal.exact.worth()});
  goal.node->add_edge(left, op, right, arena_);
}

}  // namespace bot24::solver
