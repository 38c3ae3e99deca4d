#include <algorithm>
#include <cmath>

#include "tests/solver/brute_force/brute_force.hpp"
#include "tests/solver/card_hands.hpp"
#include "tests/solver/expressions.hpp"
#include "tests/support/catch.hpp"

namespace bot24::solver {
namespace {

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

TEST_CASE("a solution is shown in the form that obeys") {
  using test::Texts;
  CHECK(restricted({{9, 9, 9, 9}, 10}, {.ordered = true}) == Texts{"(9+9*9)/9"});
  CHECK(restricted({{1, 2, 3, 4}, 10}, {.ordered = true, .no_brackets = true}) ==
        Texts{"1+2+3+4", "1*2*3+4"});
  CHECK(restricted({{2, 5, 27}}, {.ordered = true}) == Texts{"2-5+27"});
  CHECK(restricted({{1, 5, 5, 5}}, {.no_fractions = true}).empty());
  CHECK(restricted({{5, 2, 1}, 24, true}, {.ordered = true}) == Texts{"5^2-1"});
  CHECK(restricted({{2, 5, 1}, 24, true}, {.ordered = true}).empty());
}

TEST_CASE("a negative number is written in brackets, and has no rating") {
  CHECK(test::solutions({{-3, -8}}) == test::Texts{"(-3)*(-8)"});
  CHECK(test::solutions({{-6, 30}}, Notation::pretty) == test::Texts{"30 + (−6)"});
  CHECK(test::solutions({{-3, 8}}).empty());
  CHECK(test::solutions({{-5, 2, 1}, 24, true}) == test::Texts{"(-5)^2-1"});
  CHECK(find_solution({{3, 4, -6, 10}}, test::expression("3*(10+4+(-6))")));
  CHECK_FALSE(difficulty({{3, 4, -6, 10}}));
}

TEST_CASE("six numbers with negative ones have each solution once") {
  // Counted by the brute force, which takes too long on them to run here.
  CHECK(solve({{2, -5, 6, -11, 11, -8}, 1}).list.size() == 254);
  CHECK(solve({{-5, -9, 3, 1, -10, 1}, 6}).list.size() == 205);
  CHECK(solve({{-12, 13, 1, -12, -6, -2}, 24}).list.size() == 125);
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
