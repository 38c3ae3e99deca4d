#include <algorithm>
#include <cmath>
#include <map>
#include <random>
#include <set>

#include "tests/solver/brute_force/brute_force.hpp"
#include "tests/solver/card_hands.hpp"
#include "tests/solver/expressions.hpp"
#include "tests/support/catch.hpp"

namespace bot24::solver {
namespace {

using brute_force::Formula;

/// A way to write a formula, with as few brackets as will do.
struct Writing {
  std::vector<int> numbers;
  bool has_brackets = false;
};

int rank_of(char op) {
  if (op == 0) return 4;
  if (op == '^') return 3;
  return op == '*' || op == '/' ? 2 : 1;
}

/// With the operands of each + and × in both orders.
std::vector<Writing> writings_of(const Formula& formula) {
  if (formula.op == 0) return {{{static_cast<int>(formula.above)}}};
  std::vector<Writing> all;
  const bool commutes = formula.op == '+' || formula.op == '*';
  const auto add = [&](const Formula& left, const Formula& right) {
    const int own = rank_of(formula.op);
    const bool brackets = rank_of(left.op) < own + (formula.op == '^' ? 1 : 0) ||
                          rank_of(right.op) < own + (commutes ? 0 : 1);
    for (const auto& first : writings_of(left)) {
      for (const auto& second : writings_of(right)) {
        Writing& both = all.emplace_back(first);
        both.numbers.insert(both.numbers.end(), second.numbers.begin(), second.numbers.end());
        both.has_brackets = brackets || first.has_brackets || second.has_brackets;
      }
    }
  };
  add(*formula.left, *formula.right);
  if (commutes) add(*formula.right, *formula.left);
  return all;
}

bool obeys(const Formula& formula, const Writing& writing, const Puzzle& puzzle,
           Restrictions rules) {
  return !(rules.ordered && writing.numbers != puzzle.numbers) &&
         !(rules.no_brackets && writing.has_brackets) &&
         !(rules.no_fractions && has_fraction(formula));
}

/// The classes that have a form which obeys are listed once each, and in such a form.
void check_under_all_rules(const Puzzle& puzzle) {
  const auto classes = brute_force::solve(puzzle.numbers, puzzle.target);
  std::map<std::string, std::size_t> class_of;
  for (std::size_t index = 0; index < classes.size(); ++index) {
    for (const auto& tree : classes[index]) class_of[form_a(*tree)] = index;
  }
  for (unsigned bits = 0; bits < 8; ++bits) {
    const Restrictions rules{(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0};
    CAPTURE(puzzle.numbers, puzzle.target, bits);
    std::multiset<std::size_t> expected;
    for (std::size_t index = 0; index < classes.size(); ++index) {
      const auto has_form = [&](const brute_force::FormulaPtr& tree) {
        return std::ranges::any_of(writings_of(*tree), [&](const Writing& writing) {
          return obeys(*tree, writing, puzzle, rules);
        });
      };
      if (std::ranges::any_of(classes[index], has_form)) expected.insert(index);
    }
    std::multiset<std::size_t> listed;
    for (const auto& solution : solve_restricted(puzzle, rules).list) {
      CAPTURE(solution.text());
      const auto tree = brute_force::parse(solution.text());
      REQUIRE(tree->is(puzzle.target));
      REQUIRE(std::ranges::is_permutation(numbers_of(*tree), puzzle.numbers));
      REQUIRE(obeys(*tree, writings_of(*tree).front(), puzzle, rules));
      listed.insert(class_of.at(form_a(*tree)));
    }
    REQUIRE(listed == expected);
  }
}

test::Texts restricted(const Puzzle& puzzle, Restrictions rules) {
  test::Texts texts;
  for (const auto& solution : solve_restricted(puzzle, rules).list)
    texts.push_back(solution.text());
  return texts;
}

/// Works a trick's text out by itself, and notes the numbers that it meets.
class TrickReader {
 public:
  explicit TrickReader(std::string_view text) : rest_(text) {}

  double sum() {
    double value = product();
    while (rest_.starts_with('+') || rest_.starts_with('-')) {
      value += take("+") ? product() : (take("-"), -product());
    }
    return value;
  }

  std::vector<int> numbers;

 private:
  bool take(std::string_view text) {
    const bool found = rest_.starts_with(text);
    if (found) rest_.remove_prefix(text.size());
    return found;
  }

  double product() {
    double value = power();
    while (rest_.starts_with('*') || rest_.starts_with('/')) {
      value *= take("*") ? power() : (take("/"), 1 / power());
    }
    return value;
  }

  double power() {
    const double base = operand();
    return take("^") ? std::pow(base, std::round(operand())) : base;
  }

  double operand() {
    double value = 0;
    const bool is_root = take("sqrt");
    if (take("(")) {
      value = is_root ? std::sqrt(sum()) : sum();
      take(")");
    } else {
      std::size_t size = 0;
      value = numbers.emplace_back(std::stoi(std::string(rest_), &size));
      rest_.remove_prefix(size);
    }
    return take("!") ? std::round(std::tgamma(value + 1)) : value;
  }

  std::string_view rest_;
};

}  // namespace

TEST_CASE("restrictions and negative numbers agree with the brute force") {
  std::mt19937 random(24);
  const auto between = [&](int least, int most) {
    return least + static_cast<int>(random() % static_cast<unsigned>(most - least + 1));
  };
  for (int count = 0; count < 400; ++count) {
    const int highest = count % 3 == 0 ? 3 : 13;
    Puzzle puzzle{.target = count % 2 == 0 ? 24 : between(0, 12)};
    const int size = count % 100 == 1 ? 5 : std::min(between(2, 9), 4);
    for (int place = 0; place < size; ++place) {
      puzzle.numbers.push_back(between(count % 5 < 2 ? -highest : 0, highest));
    }
    check_under_all_rules(puzzle);
  }
}

TEST_CASE("a solution is shown in the form that obeys") {
  using test::Texts;
  CHECK(restricted({{9, 9, 9, 9}, 10}, {.ordered = true}) == Texts{"(9*9+9)/9"});
  CHECK(restricted({{1, 2, 3, 4}, 10}, {.ordered = true, .no_brackets = true}) ==
        Texts{"1+2+3+4", "1*2*3+4"});
  CHECK(restricted({{2, 5, 27}}, {.ordered = true}) == Texts{"2-5+27"});
  CHECK(restricted({{1, 5, 5, 5}}, {.no_fractions = true}).empty());
  CHECK(restricted({{5, 2, 1}, 24, true}, {.ordered = true}) == Texts{"5^2-1"});
  CHECK(restricted({{2, 5, 1}, 24, true}, {.ordered = true}).empty());
}

TEST_CASE("a negative number is written in brackets, and has no rating") {
  CHECK(test::solutions({{-3, -8}}) == test::Texts{"(-8)*(-3)"});
  CHECK(test::solutions({{-6, 30}}, Notation::pretty) == test::Texts{"30 + (−6)"});
  CHECK(test::solutions({{-3, 8}}).empty());
  CHECK(test::solutions({{-5, 2, 1}, 24, true}) == test::Texts{"(-5)^2-1"});
  CHECK(find_solution({{3, 4, -6, 10}}, test::expression("3*(10+4+(-6))")));
  CHECK_FALSE(difficulty({{3, 4, -6, 10}}));
}

TEST_CASE("a trick is true, and is found wherever a power or a last factorial would do") {
  CHECK(find_trick({{1, 1, 1, 1}}) == "(1+1+1+1)!");
  CHECK(find_trick({{0, 0, 0, 0}}) == "(0!+0!+0!+0!)!");
  CHECK(find_trick({{9, 8}}, Notation::pretty) == "√9 × 8");
  CHECK_FALSE(find_trick({{1, 1}}));
  CHECK_FALSE(find_trick({{1, 1, 1, 1, 1}}));
  for (const auto& cards : test::card_hands()) {
    if (!solve({cards}).list.empty()) continue;
    const auto trick = find_trick({cards});
    CAPTURE(cards, trick.value_or(""));
    if (!trick) {
      REQUIRE(brute_force::solve(cards, 24, true).empty());
      REQUIRE(brute_force::solve(cards, 4, true).empty());
      continue;
    }
    TrickReader reader(*trick);
    REQUIRE_THAT(reader.sum(), Catch::Matchers::WithinAbs(24, 1e-9));
    REQUIRE(std::ranges::is_permutation(reader.numbers, cards));
  }
}

}  // namespace bot24::solver
