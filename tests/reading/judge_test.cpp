#include "bot/game/judge/judge.hpp"

#include <random>

#include "tests/reading/outcome.hpp"
#include "tests/support/catch.hpp"

namespace bot24::test {
namespace {

using namespace game;

Attempt attempt(std::string_view text) {
  return std::get<intent::Answer>(std::get<Intent>(read(text).meaning)).attempt;
}

std::string formula_of(std::string_view text, const Puzzle& puzzle) {
  return std::get<Right>(judge(attempt(text), puzzle)).expression.value().text();
}

std::string as_steps(const solver::Expression& solution) {
  std::string text;
  for (const auto& [left, op, right, result] : solution.steps()) {
    text += '(' + left.text() + ')' + static_cast<char>(op) + '(' + right.text() + ")=";
    text += result.text() + '\n';
  }
  return text;
}

}  // namespace

TEST_CASE("a right answer comes back as one formula without a negative part") {
  CHECK(formula_of("1+2=3+3=6×4=24", {{1, 2, 3, 4}}) == "(1+2+3)*4");
  CHECK(formula_of("(11-13)*(-12)*1", {{1, 11, 12, 13}}) == "(13-11)*12*1");
  CHECK(formula_of("-1+5*5", {{1, 5, 5}}) == "5*5-1");
  CHECK(formula_of("3-8/3=1/3, 8÷1/3=24", {{3, 3, 8, 8}}) == "8/(3-8/3)");
  CHECK_FALSE(std::get<Right>(check(attempt("4.8*5"), false)).expression);
}

TEST_CASE("powers count where they are on") {
  CHECK(formula_of("5²-1*1", {{1, 1, 2, 5}, 24, true}) == "5^2-1*1");
  CHECK(formula_of("pow(4 + 1, 2) - 1", {{1, 1, 2, 4}, 24, true}) == "(4+1)^2-1");
  CHECK(formula_of("6/4^(1-2)", {{1, 2, 4, 6}, 24, true}) == "6/4^(1-2)");
  CHECK(std::get<Flaw>(std::get<Mistake>(check(attempt("0^0"), true))) == Flaw::undefined_power);
  CHECK(std::get<Flaw>(std::get<Mistake>(check(attempt("9^9^9"), true))) == Flaw::too_large);
}

TEST_CASE("another target is judged like 24") {
  CHECK(formula_of("8/(1-1/5)=10", {{1, 1, 5, 8}, 10}) == "8/(1-1/5)");
  CHECK(formula_of("10=8/(1-1/5)", {{1, 1, 5, 8}, 10}) == "8/(1-1/5)");
}

TEST_CASE("an attempt's numbers leave out its own results") {
  const Attempt chain = attempt("1+2=3+3=6×4=24");
  CHECK(numbers_in(chain) == std::vector<Fraction>{1, 2, 3, 4});
  CHECK(uses_exactly(chain, {1, 2, 3, 4}));
  CHECK_FALSE(uses_exactly(chain, {1, 2, 3, 5}));
  CHECK(count_used(chain, {1, 2, 5, 5}) == 2);
  CHECK(uses_exactly(attempt("8/(3-3)+8"), {3, 3, 8, 8}));
}

TEST_CASE("the solver's solutions are right in every notation, and in steps") {
  std::mt19937 random(24);
  for (int i = 0; i < 150; ++i) {
    Hand hand(4);
    for (int& card : hand) card = static_cast<int>(random() % 13) + 1;
    std::ranges::sort(hand);
    const reading::Situation round{.group = true, .open_hand = hand};
    for (const auto& solution : solver::solve({hand}).list) {
      for (const std::string& text :
           {solution.text(), solution.text(solver::Notation::pretty),
            solution.text(solver::Notation::bracketed), as_steps(solution)}) {
        INFO(text);
        CHECK(outcome(text, round) == "right");
      }
    }
  }
}

}  // namespace bot24::test
