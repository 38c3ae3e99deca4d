#include <algorithm>
#include <stdexcept>

#include "bot24/solver.hpp"
#include "classes.hpp"
#include "expression_reader.hpp"
#include "restricted_survey.hpp"
#include "search.hpp"

namespace bot24::solver {
namespace {

/// A puzzle's trees, sorted into its distinct solutions.
class Survey {
 public:
  Survey(const Puzzle& puzzle, Forest& forest)
      : hand_(puzzle.numbers),
        plain_trees_(find_plain_trees(hand_, puzzle.target, forest)),
        plain_classes_(plain_trees_, forest),
        leaders_(plain_classes_.leaders()),
        all_trees_(forest.memory()) {
    if (puzzle.powers) add_powers(puzzle.target, forest);
  }

  const Trees& leaders() const { return leaders_; }

  const Tree* leader_of(const Tree& tree) const {
    if (!tree.uses_power) return plain_classes_.leader_of(tree);
    return all_classes_ ? all_classes_->leader_of(tree) : nullptr;
  }

 private:
  /// The plain solutions stay as they are. Only a class with no plain member is new.
  void add_powers(int target, Forest& forest) {
    all_trees_ = find_power_trees(hand_, target, forest);
    all_trees_.insert(all_trees_.begin(), plain_trees_.begin(), plain_trees_.end());
    for (const Tree* leader : all_classes_.emplace(all_trees_, forest).leaders()) {
      if (leader->uses_power) leaders_.push_back(leader);
    }
  }

  Hand hand_;
  Trees plain_trees_;
  Classes plain_classes_;
  Trees leaders_;
  Trees all_trees_;
  std::optional<Classes> all_classes_;
};

struct Answer {
  const Tree* tree;
  Fraction value;
};

/// Takes the numbers that it meets out of `unused`. Empty if one is missing or a step is undefined.
std::optional<Answer> read(ExpressionReader& reader, std::vector<int>& unused, Forest& forest) {
  if (reader.at_number()) {
    const int number = reader.take_number();
    const auto card = std::ranges::find(unused, number);
    if (card == unused.end()) return std::nullopt;
    unused.erase(card);
    return Answer{forest.leaf(number), number};
  }
  const Operator op = reader.take_operator();
  const auto left = read(reader, unused, forest);
  const auto right = left ? read(reader, unused, forest) : std::nullopt;
  const auto value = right ? calculate(left->value, op, right->value) : std::nullopt;
  if (!value) return std::nullopt;
  return Answer{forest.join(left->tree, op, right->tree, Worth::of(*value)), *value};
}

bool has_negative(const Puzzle& puzzle) { return std::ranges::min(puzzle.numbers) < 0; }

}  // namespace

Solutions solve(const Puzzle& puzzle) { return solve_restricted(puzzle, {}); }

Solutions solve_restricted(const Puzzle& puzzle, Restrictions restrictions) {
  if (const auto fault = find_fault(puzzle)) throw std::invalid_argument(describe(*fault));
  Forest forest;
  if (restrictions.any() || has_negative(puzzle)) {
    return RestrictedSurvey(puzzle, restrictions, forest).solutions();
  }
  const Survey survey(puzzle, forest);
  const std::span leaders = survey.leaders();
  const auto listed = leaders.first(std::min(leaders.size(), max_solutions));

  Solutions solutions{.truncated = listed.size() < leaders.size()};
  solutions.list.reserve(listed.size());
  for (const Tree* leader : listed) solutions.list.push_back(leader->expression());
  return solutions;
}

std::optional<std::size_t> find_solution(const Puzzle& puzzle, const Expression& answer) {
  if (find_fault(puzzle)) return std::nullopt;
  Forest forest;
  ExpressionReader reader(answer);
  std::vector<int> unused = puzzle.numbers;
  const auto given = read(reader, unused, forest);
  if (!given || !unused.empty() || given->value != puzzle.target) return std::nullopt;
  if (has_negative(puzzle)) return RestrictedSurvey(puzzle, {}, forest).position_of(*given->tree);

  const Survey survey(puzzle, forest);
  const Trees& leaders = survey.leaders();
  const std::size_t position =
      std::ranges::find(leaders, survey.leader_of(*given->tree)) - leaders.begin();
  if (position >= std::min(leaders.size(), max_solutions)) return std::nullopt;
  return position;
}

}  // namespace bot24::solver
