#include "survey.hpp"

#include <algorithm>
#include <unordered_set>

#include "power_search.hpp"

namespace bot24::solver {
namespace {

/// The plain search keeps one way to write 0 × the rest, and rules on operators may forbid that
/// one.
bool needs_every_tree(const Numbers& numbers, int target, const Restrictions& restrictions) {
  return restrictions.names_signs() &&
         (target == 0 || (numbers.has_size(0) && numbers.has_size(target)));
}

std::optional<Rules> rules_if(bool needed, const Numbers& numbers,
                              const Restrictions& restrictions) {
  if (!needed) return std::nullopt;
  return Rules(numbers.all(), restrictions);
}

}  // namespace

Survey::Survey(const Numbers& numbers, int target, const Restrictions& restrictions,
               Options options)
    : numbers_(numbers),
      restrictions_(restrictions),
      powers_(options.powers),
      sizes_(numbers.sizes()),
      negative_rules_(rules_if(numbers.has_negative(), numbers_, unrestricted)),
      rules_(rules_if(Rules::restrict_writing(restrictions), numbers_, restrictions)),
      any_grower_(sizes_, {negative_rules_ ? &*negative_rules_ : nullptr}, arena_) {
  if (options.lists_everything || needs_every_tree(numbers, target, restrictions)) {
    full_search_.emplace(sizes_, restrictions.no_fractions, arena_);
  } else {
    search_.emplace(sizes_, restrictions.no_fractions, arena_);
  }
  if (rules_) obeying_grower_.emplace(sizes_, Grower::Options{&*rules_}, arena_);
}

Trees Survey::solutions(int target) {
  const int all = sizes_.count(sizes_.all());
  for (int count = restrictions_.subset ? 1 : all; count < all; ++count) {
    if (Trees found = solutions_with(count, target); !found.empty()) return found;
  }
  return solutions_with(all, target);
}

Trees Survey::solutions_with(int count, int target) {
  Trees solutions(&arena_);
  plain_trees_.clear();
  for (const Subset subset : sizes_.subsets()) {
    if (sizes_.count(subset) != count) continue;
    Node* root = search_ ? search_->find(subset, target) : full_search_->find(subset, target);
    if (root == nullptr) continue;
    Trees found = solutions_below(*root);
    // Solutions with other numbers are other solutions, whatever forms they share.
    if (!solutions.empty()) {
      found.insert(found.begin(), solutions.begin(), solutions.end());
      std::ranges::stable_sort(found, {}, &Tree::awkwardness);
    }
    solutions = std::move(found);
  }
  if (powers_) add_powers(count, target, solutions);
  return solutions;
}

Trees Survey::solutions_below(Node& root) {
  Trees obeying(&arena_);
  const std::size_t first = plain_trees_.size();
  if (obeying_grower_) obeying_grower_->grow(root, obeying);
  if (!obeying_grower_ || !obeying.empty() || powers_) any_grower_.grow(root, plain_trees_);
  if (plain_trees_.size() == first) return obeying;
  const Classes& classes = plain_classes_.emplace(std::span(plain_trees_).subspan(first), arena_);
  return obeying_grower_ ? best_of(obeying, classes) : classes.leaders();
}

/// The plain solutions stay as they are. Only a class with none of them is new.
void Survey::add_powers(int count, int target, Trees& solutions) {
  const Hand hand(numbers_);
  std::pmr::vector<Node*> roots(&arena_);
  for (const Subset subset : hand.subsets()) {
    if (hand.count(subset) != count) continue;
    if (Node* root = find_with_powers(hand, subset, target, restrictions_.no_fractions, arena_))
      roots.push_back(root);
  }
  if (roots.empty()) return;
  all_trees_ = plain_trees_;
  Trees obeying(&arena_);
  for (Node* root : roots) {
    Grower(hand, {.is_signed = true}, arena_).grow(*root, all_trees_);
    if (rules_) Grower(hand, {&*rules_, true}, arena_).grow(*root, obeying);
  }
  const Classes& classes = all_classes_.emplace(all_trees_, arena_);
  const std::size_t plain_count = solutions.size();
  for (const Tree* tree : rules_ ? best_of(obeying, classes) : classes.leaders()) {
    const auto is_same = [&](const Tree* listed) {
      return classes.leader_of(*listed) == classes.leader_of(*tree);
    };
    if (tree->uses_power() &&
        std::ranges::none_of(std::span(solutions).first(plain_count), is_same))
      solutions.push_back(tree);
  }
}

Trees Survey::best_of(const Trees& trees, const Classes& classes) {
  Trees sorted(trees, &arena_);
  std::ranges::stable_sort(sorted, {}, &Tree::awkwardness);
  std::pmr::unordered_set<const Tree*> seen(&arena_);
  Trees best(&arena_);
  for (const Tree* tree : sorted) {
    if (seen.insert(classes.leader_of(*tree)).second) best.push_back(tree);
  }
  return best;
}

std::optional<std::size_t> Survey::position_of(const Tree& tree, const Trees& solutions) const {
  const auto& classes = tree.uses_power() ? all_classes_ : plain_classes_;
  const Tree* const leader = classes ? classes->leader_of(tree) : nullptr;
  if (leader == nullptr) return std::nullopt;
  const auto found = std::ranges::find_if(
      solutions, [&](const Tree* listed) { return classes->leader_of(*listed) == leader; });
  if (found == solutions.end()) return std::nullopt;
  return found - solutions.begin();
}

std::vector<int> Survey::possible_targets() const {
  std::vector<int> targets;
  for (const Subset subset : sizes_.subsets()) {
    if (subset != sizes_.all() && !restrictions_.subset) continue;
    std::ranges::copy(full_search_.value().targets(subset), std::back_inserter(targets));
  }
  return targets;
}

}  // namespace bot24::solver
