#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

/// Exact solutions of the 24 game. Every function may be called from any thread.
namespace bot24::solver {

inline constexpr std::size_t min_numbers = 2;
inline constexpr std::size_t max_numbers = 6;
inline constexpr std::size_t max_numbers_with_powers = 4;
inline constexpr std::size_t max_solutions = 500;
inline constexpr int max_number = 9'999;
inline constexpr int min_number = -max_number;
inline constexpr int max_target = 999'999;

struct Puzzle {
  std::vector<int> numbers;
  int target = 24;
  bool powers = false;

  bool operator==(const Puzzle&) const = default;
};

enum class Fault { too_few_numbers, too_many_numbers, number_range, target_range, powers_on_many };

/// Which limit the puzzle breaks, if any.
std::optional<Fault> find_fault(const Puzzle& puzzle);
std::string describe(Fault fault);

enum class Operator : char { add = '+', subtract = '-', multiply = '*', divide = '/', power = '^' };

/// A rational number in lowest terms, with a positive denominator.
class Fraction {
 public:
  __extension__ using Integer = __int128;

  Fraction() = default;
  Fraction(Integer whole) : numerator_(whole) {}
  /// Throws std::invalid_argument for a denominator of zero.
  Fraction(Integer numerator, Integer denominator);

  Integer numerator() const { return numerator_; }
  Integer denominator() const { return denominator_; }
  bool is_whole() const { return denominator_ == 1; }
  /// `24`, `-2` or `8/3`.
  std::string text() const;

  bool operator==(const Fraction&) const = default;

 private:
  Integer numerator_ = 0;
  Integer denominator_ = 1;
};

/// Empty for a division by zero, an undefined power, or a result too large to hold.
std::optional<Fraction> calculate(const Fraction& left, Operator op, const Fraction& right);

struct Step {
  Fraction left;
  Operator op;
  Fraction right;
  Fraction result;
};

enum class Notation {
  ascii,      ///< `4/(1-5/6)`
  pretty,     ///< `4 ÷ (1 − 5 ÷ 6)`
  bracketed,  ///< `4 / (1 - (5 / 6))`, with `pow(5, 2)` for a power
};

/// A formula over at most `max_numbers` numbers.
class Expression {
 public:
  explicit Expression(int number);
  /// Throws std::invalid_argument if the parts have more than `max_numbers` numbers together.
  Expression(const Expression& left, Operator op, const Expression& right);

  std::string text(Notation notation = Notation::ascii) const;
  /// The working, in the order that a person would do it. It stops before an undefined step.
  std::vector<Step> steps() const;
  bool uses_power() const;

  /// The same numbers, operators and bracketing.
  bool operator==(const Expression&) const = default;

 private:
  friend class ExpressionReader;

  std::array<int, max_numbers> numbers_{};
  /// The tree in prefix order. A zero stands for the next of `numbers_`.
  std::array<Operator, 2 * max_numbers - 1> symbols_{};
  std::uint8_t size_ = 1;
};

struct Solutions {
  /// Each distinct solution once, the easiest first, and those with a power last.
  std::vector<Expression> list;
  /// More than `max_solutions` exist.
  bool truncated = false;
};

/// Throws std::invalid_argument for a puzzle that has a fault.
Solutions solve(const Puzzle& puzzle);

/// What homework often asks for. They combine.
struct Restrictions {
  /// The numbers stay in the puzzle's order.
  bool ordered = false;
  /// Those around a negative number do not count.
  bool no_brackets = false;
  /// Every step gives a whole number.
  bool no_fractions = false;

  bool any() const { return ordered || no_brackets || no_fractions; }
  bool operator==(const Restrictions&) const = default;
};

/// The solutions of which some form obeys, each in the easiest such form. Throws as `solve` does.
Solutions solve_restricted(const Puzzle& puzzle, Restrictions restrictions);

/// A way to the target that may also use powers, factorials and square roots, as few as it can:
/// `(1+1+1+1)!`. Empty if it finds none, and for more than `max_numbers_with_powers` numbers.
std::optional<std::string> find_trick(const Puzzle& puzzle, Notation notation = Notation::ascii);

/// Where in `solve(puzzle).list` the same solution as `answer` stands, for up to four numbers.
std::optional<std::size_t> find_solution(const Puzzle& puzzle, const Expression& answer);

/// From 0 (easiest) to 1. Only four numbers, none negative, that make 24 without powers have one.
std::optional<double> difficulty(const Puzzle& puzzle);

}  // namespace bot24::solver
