#include "full_search.hpp"

namespace bot24::solver {
namespace {

bool is_target(Worth worth) { return worth.whole && worth.value <= max_target; }

}  // namespace

FullSearch::FullSearch(const Hand& hand, bool whole_only, Arena& arena)
    : hand_(hand),
      whole_only_(whole_only),
      arena_(arena),
      table_(3 * hand.count(hand.all()) - (whole_only ? 3 : 0), arena) {
  for (const Subset subset : hand.subsets()) {
    if (hand.count(subset) == 1)
      values_[subset] = {table_.find_or_add(subset, hand.smallest(subset)).first};
    for (const auto [small, large] : hand.splits(subset)) {
      for (Entry* a : values_[large]) {
        for (Entry* b : values_[small]) add_steps(subset, a, b);
      }
    }
  }
}

Node* FullSearch::find(Subset subset, int target) { return table_.find(subset, {target}); }

std::vector<int> FullSearch::targets(Subset subset) const {
  std::vector<int> targets;
  for (const Entry* entry : values_[subset]) {
    if (is_target(entry->worth)) targets.push_back(static_cast<int>(entry->worth.value));
  }
  return targets;
}

void FullSearch::add_steps(Subset subset, Entry* a, Entry* b) {
  const Outcomes outcomes(a->exact, b->exact, whole_only_);
  const auto step = [&](std::optional<Ratio> result, Entry* left, Operator op, Entry* right) {
    if (!result || (subset == hand_.all() && !is_target(result->worth()))) return;
    const auto [entry, is_new] = table_.find_or_add(subset, *result);
    if (is_new) values_[subset].push_back(entry);
    entry->add_edge(left, op, right, arena_);
  };
  const bool swapped = outcomes.first_is_less();
  step(outcomes.sum(), a, Operator::add, b);
  step(outcomes.distance(), swapped ? b : a, Operator::subtract, swapped ? a : b);
  step(outcomes.product(), a, Operator::multiply, b);
  step(outcomes.first_over_second(), a, Operator::divide, b);
  step(outcomes.second_over_first(), b, Operator::divide, a);
}

}  // namespace bot24::solver
