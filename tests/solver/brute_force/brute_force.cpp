#include "tests/solver/brute_force/brute_force.hpp"

#include <bit>
#include <map>
#include <numeric>
#include <string_view>
#include <utility>

namespace bot24::brute_force {
namespace {

std::vector<FormulaPtr> find_trees(const std::vector<int>& numbers, int target, bool powers) {
  const std::string_view operators = powers ? "+-*/^" : "+-*/";
  const unsigned all = (1U << numbers.size()) - 1;
  std::vector<std::vector<FormulaPtr>> trees(all + 1);
  for (unsigned subset = 1; subset <= all; ++subset) {
    if (std::has_single_bit(subset)) trees[subset] = {number(numbers[std::countr_zero(subset)])};
    for (unsigned part = (subset - 1) & subset; part != 0; part = (part - 1) & subset) {
      for (const char op : operators) {
        if ((op == '+' || op == '*') && part < (subset ^ part)) continue;
        for (const FormulaPtr& left : trees[part]) {
          for (const FormulaPtr& right : trees[subset ^ part]) {
            if (subset == all && !makes(*left, op, *right, target)) continue;
            if (auto tree = join(left, op, right)) trees[subset].push_back(std::move(tree));
          }
        }
      }
    }
  }
  return std::move(trees[all]);
}

}  // namespace

std::vector<Class> solve(const std::vector<int>& numbers, int target, bool powers) {
  const auto trees = find_trees(numbers, target, powers);
  std::vector<std::size_t> parents(trees.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root = [&](std::size_t index) {
    while (parents[index] != index) index = parents[index];
    return index;
  };

  std::map<std::string, std::size_t> first_with;
  for (std::size_t index = 0; index < trees.size(); ++index) {
    for (const auto& form : {'A' + form_a(*trees[index]), 'B' + form_b(*trees[index])}) {
      const std::size_t first = first_with.try_emplace(form, index).first->second;
      parents[root(index)] = root(first);
    }
  }

  std::map<std::size_t, Class> by_root;
  for (std::size_t index = 0; index < trees.size(); ++index) {
    by_root[root(index)].push_back(trees[index]);
  }
  std::vector<Class> classes;
  classes.reserve(by_root.size());
  for (auto& entry : by_root) classes.push_back(std::move(entry.second));
  return classes;
}

}  // namespace bot24::brute_force
