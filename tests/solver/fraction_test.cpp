#include <stdexcept>

#include "bot24/solver.hpp"
#include "tests/support/catch.hpp"

namespace bot24::solver {
namespace {

std::string result(const Fraction& left, char op, const Fraction& right) {
  const auto value = calculate(left, static_cast<Operator>(op), right);
  return value ? value->text() : "undefined";
}

TEST_CASE("a fraction is in lowest terms, with its sign above") {
  CHECK(Fraction(16, 6).text() == "8/3");
  CHECK(Fraction(4, -2).text() == "-2");
  CHECK(Fraction(-3, -9).text() == "1/3");
  CHECK(Fraction(0, -5) == Fraction(0));
  CHECK_THROWS_AS(Fraction(1, 0), std::invalid_argument);
}

TEST_CASE("the four operations are exact") {
  CHECK(result({1, 6}, '+', {1, 3}) == "1/2");
  CHECK(result(3, '-', {8, 3}) == "1/3");
  CHECK(result({-2, 3}, '*', {9, 4}) == "-3/2");
  CHECK(result(8, '/', {-1, 3}) == "-24");
  CHECK(result(0, '/', 7) == "0");
  CHECK(result(8, '/', 0) == "undefined");
}

TEST_CASE("results pass 64 bits, and are refused past 128") {
  const Fraction::Integer cube = 999'700'029'999;
  CHECK(result(cube, '*', cube) == "999400149980001499940001");
  CHECK(result(cube * cube, '/', cube * 3) == "333233343333");
  CHECK(result(cube * cube, '*', cube * cube) == "undefined");
  CHECK(result({1, cube * cube}, '+', {1, cube * cube + 1}) == "undefined");
  const Fraction::Integer half = Fraction::Integer{1} << 126;
  CHECK(result(half, '+', half) == "undefined");
  CHECK(result(-half, '-', half) == "undefined");
}

TEST_CASE("an exponent is whole and keeps its sign") {
  CHECK(result(5, '^', 2) == "25");
  CHECK(result({-2, 3}, '^', -3) == "-27/8");
  CHECK(result(7, '^', 0) == "1");
  CHECK(result(0, '^', 3) == "0");
  CHECK(result(4, '^', {1, 2}) == "undefined");
  CHECK(result(0, '^', 0) == "undefined");
  CHECK(result(0, '^', -1) == "undefined");
}

TEST_CASE("a power stays under 10^18, however large its exponent") {
  const Fraction::Integer huge = Fraction::Integer{1} << 100;
  CHECK(result(10, '^', 17) == "100000000000000000");
  CHECK(result(10, '^', 18) == "undefined");
  CHECK(result(10, '^', -18) == "undefined");
  CHECK(result(2, '^', huge) == "undefined");
  CHECK(result(huge, '^', 2) == "undefined");
  CHECK(result(-1, '^', huge + 1) == "-1");
}

}  // namespace
}  // namespace bot24::solver
