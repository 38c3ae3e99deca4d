#include <limits>
#include <stdexcept>

#include "tests/solver/expressions.hpp"
#include "tests/support/catch.hpp"

namespace bot24::solver {
namespace {

using test::expression;
using test::Texts;

Texts working(const Expression& formula) {
  Texts lines;
  for (const Step& step : formula.steps()) {
    lines.push_back(step.left.text() + ' ' + static_cast<char>(step.op) + ' ' + step.right.text() +
                    " = " + step.result.text());
  }
  return lines;
}

TEST_CASE("an expression has three notations") {
  const Expression formula = expression("4/(1-5/6)");
  CHECK(formula.text() == "4/(1-5/6)");
  CHECK(formula.text(Notation::pretty) == "4 ÷ (1 − 5 ÷ 6)");
  CHECK(formula.text(Notation::bracketed) == "4 / (1 - (5 / 6))");
  CHECK(expression("5*5-10/10").text(Notation::bracketed) == "(5 * 5) - (10 / 10)");
  CHECK(expression("5^2-1").text(Notation::bracketed) == "pow(5, 2) - 1");
  CHECK(expression("5^(1+1)").text(Notation::bracketed) == "pow(5, (1 + 1))");
  CHECK(Expression(7).text(Notation::bracketed) == "7");
}

TEST_CASE("only the brackets that change the value are printed") {
  CHECK(expression("((1+2)+(3-4))").text() == "1+2+3-4");
  CHECK(expression("(2*(3/4))").text() == "2*3/4");
  CHECK(expression("(2^3)*(4^2)").text() == "2^3*4^2");
  for (const char* text : {"9-(2+3)", "9/(2*3)", "(1+2)*3", "(2*3)^2", "(2^3)^2", "2^(3^2)"}) {
    CHECK(expression(text).text() == text);
  }
}

TEST_CASE("the longest expression prints whole") {
  const Expression lowest(std::numeric_limits<int>::min());
  Expression tower = lowest;
  for (std::size_t count = 1; count < max_numbers; ++count) {
    tower = Expression(lowest, Operator::power, tower);
  }
  CHECK(tower.text(Notation::bracketed).ends_with("pow((-2147483648), (-2147483648))))))"));
  CHECK(tower.steps().empty());
  CHECK_THROWS_AS(Expression(tower, Operator::add, lowest), std::invalid_argument);
}

TEST_CASE("steps show the working, with fractions as fractions") {
  CHECK(working(expression("8/(3-8/3)")) == Texts{"8 / 3 = 8/3", "3 - 8/3 = 1/3", "8 / 1/3 = 24"});
  CHECK(working(expression("(1+3)*(2+4)")) == Texts{"1 + 3 = 4", "2 + 4 = 6", "4 * 6 = 24"});
}

TEST_CASE("steps stop before a division by zero") {
  const Expression undefined(Expression(8), Operator::divide, expression("3-3"));
  CHECK(working({undefined, Operator::add, expression("1+2")}) == Texts{"3 - 3 = 0"});
}

TEST_CASE("expressions are equal when written alike") {
  CHECK(expression("1+2*3") == expression("1+(2*3)"));
  CHECK_FALSE(expression("1+2+3") == expression("1+(2+3)"));
  CHECK_FALSE(expression("1+2") == expression("2+1"));
  CHECK(expression("1+2^3").uses_power());
  CHECK_FALSE(expression("1+2*3").uses_power());
}

}  // namespace
}  // namespace bot24::solver
