#include "restricted_survey.hpp"

#include <algorithm>
#include <cstdlib>

#include "search.hpp"

namespace bot24::solver {
namespace {

/// Those over the numbers' sizes that can make the target once the signs are back.
Trees find_signed_trees(const Puzzle& puzzle, Forest& forest) {
  std::vector<int> sizes = puzzle.numbers;
  for (int& size : sizes) size = std::abs(size);
  Trees trees = find_plain_trees(Hand(sizes), puzzle.target, forest);
  if (sizes == puzzle.numbers) return trees;
  Variants variants(puzzle.numbers, {}, Variants::Signs::open, forest);
  std::erase_if(trees, [&](const Tree* tree) { return !variants.easiest(*tree); });
  return trees;
}

}  // namespace

RestrictedSurvey::RestrictedSurvey(const Puzzle& puzzle, Restrictions restrictions, Forest& forest)
    : plain_trees_(find_signed_trees(puzzle, forest)),
      plain_classes_(plain_trees_, forest),
      all_trees_(forest.memory()) {
  Variants variants(puzzle.numbers, restrictions, Variants::Signs::open, forest);
  solutions_ = best_of(plain_trees_, plain_classes_, variants);
  if (puzzle.powers) add_powers(puzzle, restrictions, forest);
}

Solutions RestrictedSurvey::solutions() const {
  Solutions listed{.truncated = solutions_.size() > max_solutions};
  for (const auto& solution :
       std::span(solutions_).first(std::min(solutions_.size(), max_solutions))) {
    listed.list.push_back(solution.written.expression);
  }
  return listed;
}

std::optional<std::size_t> RestrictedSurvey::position_of(const Tree& tree) const {
  if (tree.uses_power && !all_classes_) return std::nullopt;
  const Classes& classes = tree.uses_power ? *all_classes_ : plain_classes_;
  const Tree* const leader = classes.leader_of(tree);
  const auto found = std::ranges::find_if(solutions_, [&](const Solution& solution) {
    return leader != nullptr && classes.leader_of(*solution.leader) == leader;
  });
  const auto position = static_cast<std::size_t>(found - solutions_.begin());
  return position < std::min(solutions_.size(), max_solutions) ? std::optional(position)
                                                               : std::nullopt;
}

std::vector<RestrictedSurvey::Solution> RestrictedSurvey::best_of(const Trees& trees,
                                                                  const Classes& classes,
                                                                  Variants& variants) {
  std::vector<Solution> best;
  std::unordered_map<const Tree*, std::size_t> places;
  for (const Tree* tree : trees) {
    const auto written = variants.easiest(*tree);
    if (!written) continue;
    const Tree* const leader = classes.leader_of(*tree);
    const auto [place, is_new] = places.emplace(leader, best.size());
    if (is_new) {
      best.push_back({leader, *written});
    } else if (auto& kept = best[place->second].written; written->awkwardness < kept.awkwardness) {
      kept = *written;
    }
  }
  std::ranges::stable_sort(best, {}, [](const Solution& one) { return one.written.awkwardness; });
  return best;
}

/// The plain solutions stay as they are. Only a class with none of them is new.
void RestrictedSurvey::add_powers(const Puzzle& puzzle, Restrictions restrictions, Forest& forest) {
  const Trees power_trees = find_power_trees(Hand(puzzle.numbers), puzzle.target, forest);
  all_trees_ = plain_trees_;
  all_trees_.insert(all_trees_.end(), power_trees.begin(), power_trees.end());
  const Classes& classes = all_classes_.emplace(all_trees_, forest);
  Variants variants(puzzle.numbers, restrictions, Variants::Signs::settled, forest);
  for (const Solution& solution : best_of(power_trees, classes, variants)) {
    const auto is_same = [&](const Solution& listed) {
      return classes.leader_of(*listed.leader) == solution.leader;
    };
    if (std::ranges::none_of(solutions_, is_same)) solutions_.push_back(solution);
  }
}

}  // namespace bot24::solver
