#include <algorithm>
#include <map>
#include <random>
#include <set>
#include <span>

#include "tests/solver/brute_force/brute_force.hpp"
#include "tests/solver/expressions.hpp"
#include "tests/support/catch.hpp"

namespace bot24::solver {
namespace {

using brute_force::Class;
using brute_force::FormulaPtr;

bool has_plain_member(const Class& members) {
  return std::ranges::any_of(members, [](const FormulaPtr& tree) { return !has_power(*tree); });
}

bool has_whole_member(const Class& members) {
  return std::ranges::any_of(members, [](const FormulaPtr& tree) { return !has_fraction(*tree); });
}

std::string label(const Puzzle& puzzle) {
  return Catch::Detail::stringify(puzzle.numbers) + " = " + std::to_string(puzzle.target);
}

/// Checks that `listed` has one member of each class, and returns the classes in its order.
std::vector<Class> match(const std::vector<Expression>& listed, const std::vector<Class>& classes,
                         const Puzzle& puzzle) {
  REQUIRE(listed.size() == classes.size());
  std::map<std::string, const Class*> by_form;
  for (const Class& members : classes) {
    for (const FormulaPtr& tree : members) by_form[form_a(*tree)] = &members;
  }
  std::set<const Class*> seen;
  std::vector<Class> ordered;
  for (const Expression& solution : listed) {
    INFO(solution.text());
    const FormulaPtr tree = brute_force::parse(solution.text());
    REQUIRE(tree->is(puzzle.target));
    REQUIRE(std::ranges::is_permutation(numbers_of(*tree), puzzle.numbers));
    REQUIRE(seen.insert(by_form.at(form_a(*tree))).second);
    ordered.push_back(*by_form.at(form_a(*tree)));
  }
  return ordered;
}

void check_natural(const Expression& solution, const Class& members) {
  INFO(solution.text());
  const FormulaPtr tree = brute_force::parse(solution.text());
  REQUIRE(test::to_expression(*tree) == solution);  // so the steps follow the text
  REQUIRE_FALSE(has_negative(*tree));
  REQUIRE(has_fraction(*tree) != has_whole_member(members));
}

void check_found(const Puzzle& puzzle, const Class& members, std::size_t position) {
  for (const FormulaPtr& tree : members) {
    for (const bool mirrored : {false, true}) {
      if (find_solution(puzzle, test::to_expression(*tree, mirrored)) != position) {
        FAIL(print(*tree) << " is not found as solution " << position);
      }
    }
  }
}

void check_plain(const Puzzle& puzzle) {
  INFO(label(puzzle));
  const auto listed = solve(puzzle).list;
  const auto classes = match(listed, brute_force::solve(puzzle.numbers, puzzle.target), puzzle);
  for (std::size_t i = 0; i < listed.size(); ++i) {
    check_natural(listed[i], classes[i]);
    if (puzzle.numbers.size() <= 4) check_found(puzzle, classes[i], i);
  }
}

void check_powers(Puzzle puzzle) {
  INFO(label(puzzle));
  const auto plain = solve(puzzle).list;
  puzzle.powers = true;
  auto listed = solve(puzzle).list;
  REQUIRE(listed.size() >= plain.size());
  REQUIRE(std::equal(plain.begin(), plain.end(), listed.begin()));
  listed.erase(listed.begin(), listed.begin() + std::ssize(plain));

  auto classes = brute_force::solve(puzzle.numbers, puzzle.target, true);
  for (const Class& members : classes) {
    const auto position = find_solution(puzzle, test::to_expression(*members.back()));
    REQUIRE(position);
    REQUIRE((*position < plain.size()) == has_plain_member(members));
  }
  std::erase_if(classes, has_plain_member);
  classes = match(listed, classes, puzzle);
  for (std::size_t i = 0; i < listed.size(); ++i) check_found(puzzle, classes[i], plain.size() + i);
}

class Dealer {
 public:
  /// Most puzzles have a target that some tree reaches, since a random one is seldom made.
  Puzzle deal(std::size_t count, int lowest, int highest) {
    Puzzle puzzle{std::vector<int>(count), between(0, 30)};
    for (int& number : puzzle.numbers) number = between(lowest, highest);
    for (int tries = between(0, 4) * 20; tries > 0; --tries) {
      const FormulaPtr tree = random_tree(puzzle.numbers);
      if (tree && tree->below == 1 && tree->above >= 0 && tree->above <= max_target) {
        puzzle.target = static_cast<int>(tree->above);
        break;
      }
    }
    return puzzle;
  }

 private:
  int between(int lowest, int highest) {
    return lowest + static_cast<int>(random_() % (highest - lowest + 1));
  }

  FormulaPtr random_tree(std::span<const int> numbers) {
    if (numbers.size() == 1) return brute_force::number(numbers.front());
    const int cut = between(1, static_cast<int>(numbers.size()) - 1);
    const FormulaPtr left = random_tree(numbers.first(cut));
    const FormulaPtr right = random_tree(numbers.subspan(cut));
    return left && right ? join(left, "+-*/"[between(0, 3)], right) : nullptr;
  }

  std::mt19937 random_{24};
};

TEST_CASE("two to four numbers agree with brute force, and every right answer is found") {
  Dealer dealer;
  for (int round = 0; round < 25; ++round) {
    for (const std::size_t count : {2, 3, 4}) {
      check_plain(dealer.deal(count, 0, 3));
      check_plain(dealer.deal(count, 0, 13));
      check_plain(dealer.deal(count, 10, 100));
      check_plain(dealer.deal(count, 9990, max_number));
    }
  }
}

TEST_CASE("targets 0 and 1 agree with brute force") {
  Dealer dealer;
  for (int round = 0; round < 30; ++round) {
    const std::vector<int> numbers = dealer.deal(round % 10 == 0 ? 5 : 4, round % 2, 9).numbers;
    check_plain({numbers, 0});
    check_plain({numbers, 1});
  }
}

TEST_CASE("five and six numbers agree with brute force") {
  Dealer dealer;
  for (int round = 0; round < 3; ++round) {
    check_plain(dealer.deal(5, 0, 6));
    check_plain(dealer.deal(5, 1, 30));
    check_plain(dealer.deal(5, 9995, max_number));
  }
  check_plain({{1, 3, 5, 8, 11, 13}});
  check_plain({{9994, 9995, 9996, 9997, 9998, 9999}, 1});
}

TEST_CASE("powers agree with brute force") {
  Dealer dealer;
  for (int round = 0; round < 10; ++round) {
    for (const std::size_t count : {2, 3, 4}) {
      check_powers(dealer.deal(count, 0, 4));
      check_powers(dealer.deal(count, 1, 13));
      check_powers(dealer.deal(count, 9997, max_number));
    }
  }
  check_powers({{2, 2, 59, 60}, 2});
  check_powers({{2, 3, 3, 6}});
}

TEST_CASE("the order of the numbers changes nothing") {
  for (Puzzle puzzle : {Puzzle{{2, 4, 8, 10}, 24, true}, Puzzle{{0, 2, 2, 5, 7}}}) {
    const auto sorted = solve(puzzle).list;
    const auto rating = difficulty(puzzle);
    while (std::ranges::next_permutation(puzzle.numbers).found) {
      REQUIRE(solve(puzzle).list == sorted);
      REQUIRE(difficulty(puzzle) == rating);
    }
  }
}

}  // namespace
}  // namespace bot24::solver
