#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>
#include <stdexcept>

#include "tests/solver/card_hands.hpp"
#include "tests/solver/expressions.hpp"
#include "tests/support/catch.hpp"

namespace bot24::solver {
namespace {

using test::expression;
using test::solutions;
using test::Texts;

bool same_solution(const std::string& first, const std::string& second) {
  const Puzzle puzzle{brute_force::numbers_of(*brute_force::parse(first))};
  const auto one = find_solution(puzzle, expression(first));
  const auto other = find_solution(puzzle, expression(second));
  REQUIRE((one && other));
  return one == other;
}

TEST_CASE("solutions come in their most natural form, the easiest first") {
  CHECK(solutions({{1, 4, 5, 6}}, Notation::pretty) == Texts{"4 ÷ (1 − 5 ÷ 6)", "6 ÷ (5 ÷ 4 − 1)"});
  CHECK(solutions({{3, 3, 8, 8}}) == Texts{"8/(3-8/3)"});
  CHECK(solutions({{5, 5, 5, 5}}) == Texts{"5*5-5/5"});
  CHECK(solutions({{4, 5, 5, 6}}) == Texts{"6*4+5-5"});
  CHECK(solutions({{1, 1, 2, 12}}) == Texts{"12*2+1-1", "12/(1-1/2)"});
  CHECK(solutions({{2, 4, 8, 10}}).front() == "10+8+4+2");
  CHECK(solutions({{1, 1, 1, 1}}).empty());
}

TEST_CASE("the card hands have 3,017 solutions") {
  std::size_t solvable = 0;
  std::size_t total = 0;
  std::size_t need_a_fraction = 0;
  for (const auto& hand : test::card_hands()) {
    const Texts texts = solutions({hand});
    if (texts.empty()) continue;
    ++solvable;
    total += texts.size();
    need_a_fraction += brute_force::has_fraction(*brute_force::parse(texts.front()));
  }
  CHECK(solvable == 1362);
  CHECK(total == 3017);
  CHECK(need_a_fraction == 16);
}

TEST_CASE("the card hands match the table of 4nums.com class by class") {
  std::ifstream table("../shared/data/distinct-solutions.tsv");
  if (!table) {
    WARN("skipped: ../shared/data/distinct-solutions.tsv is absent");
    return;
  }
  std::size_t rows = 0;
  for (std::string line; std::getline(table, line); ++rows) {
    INFO(line);
    std::istringstream row(line);
    Puzzle puzzle{std::vector<int>(4)};
    for (int& number : puzzle.numbers) row >> number;
    std::set<std::size_t> matched;
    for (std::string published; row >> published;) {
      const auto position = find_solution(puzzle, expression(published));
      REQUIRE(position);
      REQUIRE(matched.insert(*position).second);
    }
    REQUIRE(matched.size() == solve(puzzle).list.size());
  }
  CHECK(rows == 1362);
}

TEST_CASE("rearrangements are one solution, and other ideas are not") {
  CHECK(same_solution("(8+4)+(2*6)", "(4+8)+(6*2)"));
  CHECK(same_solution("(7-3)*(8-2)", "(3-7)*(2-8)"));
  CHECK(same_solution("4*6+5-5", "4*6*5/5"));
  CHECK(same_solution("12*(13*1-11)", "12*(13-11)/1"));
  CHECK(same_solution("(2-1)*8*3", "8*3/(2-1)"));
  CHECK_FALSE(same_solution("(8+1)*3-3", "(8-1)*3+3"));
  CHECK_FALSE(same_solution("7*7-5*5", "(7+5)*(7-5)"));
  CHECK_FALSE(same_solution("12+8+2+2", "12+8+2*2"));
}

TEST_CASE("the rule holds for other numbers, targets and sizes") {
  CHECK(solutions({{1, 1, 10, 13}}).size() == 1);
  CHECK(solutions({{1, 14, 22, 28}, 36}).size() == 1);
  CHECK(solutions({{2, 3, 4, 9}, 10}).size() == 4);
  CHECK(solutions({{2, 3, 5, 7, 11}}).size() == 22);
  CHECK(solutions({{3, 8}}) == Texts{"8*3"});
  CHECK(solutions({{2, 3, 5}, 0}).size() == 1);
  CHECK(solutions({{2, 3, 6}, 1}) == Texts{"6-3-2", "3*2/6"});
}

TEST_CASE("hands at the limits are exact") {
  CHECK(solutions({{0, 0, 0, 0, 0, 0}, 0}).size() == 1);
  CHECK(solutions({{0, 0, 0, 0, 0, 0}, 1}).empty());
  CHECK(solutions({{1, 1, 1, 1, 1, 1}, 1}).size() == 4);
  CHECK(solutions({{0, 1, 2, 3, 4, 5}, 0}).size() == 1);
  CHECK(solutions({{9999, 9999, 9999, 9999, 9999, 9999}, 59'994}).size() == 2);
  CHECK(solutions({{9999, 100, 99}, max_target}) == Texts{"9999*100+99"});
  // 9998 × 9998 ÷ (9999 × 9997) misses 1 by a part in 10^8.
  const Puzzle close{{9997, 9998, 9998, 9999}, 1};
  CHECK(find_solution(close, expression("9998*9998-9999*9997")));
  CHECK_FALSE(find_solution(close, expression("9998*9998/9999/9997")));
}

TEST_CASE("a list stops at 500 solutions, and says so") {
  const Solutions many = solve({{1, 2, 3, 4, 5, 6}, 1});
  CHECK(many.list.size() == max_solutions);
  CHECK(many.truncated);
  const Solutions fewer = solve({{1, 3, 5, 8, 11, 13}});
  CHECK(fewer.list.size() == 190);
  CHECK_FALSE(fewer.truncated);
}

TEST_CASE("powers come after the plain solutions, and only where they add one") {
  CHECK(solutions({{1, 1, 2, 5}}).empty());
  CHECK(solutions({{1, 1, 2, 5}, 24, true}) == Texts{"5^2-1*1"});
  CHECK(solutions({{1, 1, 4, 6}, 24, true}) == solutions({{1, 1, 4, 6}}));
  CHECK(solutions({{2, 3, 3}, 24, true}) == Texts{"2^3*3"});
  CHECK(solutions({{2, 2}, 4, true}) == Texts{"2+2", "2*2", "2^2"});
  CHECK(solutions({{2, 4}, 16, true}) == Texts{"4^2", "2^4"});
  CHECK(solutions({{0, 0}, 1, true}).empty());
  CHECK(find_solution({{2, 3, 3, 6}, 24, true}, expression("3/2^(3-6)")));
}

TEST_CASE("a wrong answer is no solution") {
  const Puzzle puzzle{{2, 3, 3, 1}};
  const Expression by_zero(expression("2+1"), Operator::divide, expression("3-3"));
  CHECK_FALSE(find_solution(puzzle, by_zero));
  CHECK_FALSE(find_solution(puzzle, expression("1+2+3+3")));
  CHECK_FALSE(find_solution(puzzle, expression("2^3*3*1")));
  CHECK_FALSE(find_solution({{1, 1, 4, 6}}, expression("4*6")));
  CHECK_FALSE(find_solution({{1, 2, 4, 6}}, expression("4*6*1*1")));
  CHECK_FALSE(find_solution({{24}}, expression("24")));
}

TEST_CASE("a puzzle beyond the limits is refused with the cause") {
  CHECK(find_fault({{24}}) == Fault::too_few_numbers);
  CHECK(find_fault({{1, 2, 3, 4, 5, 6, 7}}) == Fault::too_many_numbers);
  CHECK(find_fault({{1, -10'000}}) == Fault::number_range);
  CHECK(find_fault({{1, 10'000}}) == Fault::number_range);
  CHECK(find_fault({{1, 2}, -1}) == Fault::target_range);
  CHECK(find_fault({{1, 2}, 1'000'000}) == Fault::target_range);
  CHECK(find_fault({{1, 2, 3, 4, 5}, 24, true}) == Fault::powers_on_many);
  CHECK_FALSE(find_fault({{0, 9999}, 999'999, true}));
  CHECK_THROWS_AS(solve({{24}}), std::invalid_argument);
  CHECK_THROWS_WITH(solve({{1, 10'000}}), test::has("from -9999 to 9999"));
}

}  // namespace
}  // namespace bot24::solver
