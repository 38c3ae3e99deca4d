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
inline constexpr int highest_card = 13;

struct Puzzle {
  std::vector<int> numbers;
  int target = 24;
  bool powers = false;

  bool operator==(const Puzzle&) const = default;
};

enum class Fault {
  too_few_numbers,
  too_many_numbers,
  number_range,
  target_range,
  powers_on_many,
  unknown_operator,
  bad_frame,
  rules_conflict,
};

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

  /// The same, but always written in brackets. A lone number gets none.
  Expression in_brackets() const;

  std::string text(Notation notation = Notation::ascii) const;
  /// From left to right.
  std::vector<int> numbers() const;
  /// The working, in the order that a person would do it. It stops before an undefined step.
  std::vector<Step> steps() const;
  bool uses_power() const;

  /// The same numbers, operators and bracketing.
  bool operator==(const Expression&) const = default;

 private:
  friend class ExpressionReader;
  friend struct Tree;

  std::array<int, max_numbers> numbers_{};
  /// The tree in prefix order. A zero stands for the next of `numbers_`.
  std::array<Operator, 2 * max_numbers - 1> symbols_{};
  std::uint8_t size_ = 1;
  /// A bit for each of `symbols_` whose part is `in_brackets`.
  std::uint16_t bracketed_ = 0;
};

struct Nearest {
  int value;
  Expression solution;
};

struct Solutions {
  /// Each distinct solution once, the easiest first, and those with a power last.
  std::vector<Expression> list;
  /// More than `max_solutions` exist.
  bool truncated = false;
  /// Under `Restrictions::nearest`, if the list is empty.
  std::optional<Nearest> nearest;
  /// Under `Restrictions::missing_card`: each card that will do, in rising order. The list then has
  /// the easiest solution for each.
  std::vector<int> cards;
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

  /// Not every number need be used. Only the solutions with the fewest numbers are listed.
  bool subset = false;
  /// Without a solution, find the whole result from 0 to `max_target` that is nearest, or the lower
  /// of two.
  bool nearest = false;
  /// One more number, from 1 to `highest_card`, is to be found. It comes last, or at the frame's
  /// `_`.
  bool missing_card = false;
  /// Only these of `+-*/` may be used. Empty for all.
  std::string operators;
  /// Each of these of `+-*/` is used at least once.
  std::string required;
  /// The signs and brackets that are given, as in `(#?#)*#-#`: `#` is the puzzle's next number, and
  /// `?` a blank for a sign. More brackets may be added, unless `no_brackets` is set.
  std::string frame;

  bool names_signs() const { return !operators.empty() || !required.empty() || !frame.empty(); }
  /// The frame has some signs or brackets, and not only blanks.
  bool is_partly_given() const { return frame.find_first_of("+-*/(") != std::string::npos; }
  bool any() const {
    return ordered || no_brackets || no_fractions || subset || nearest || missing_card ||
           names_signs();
  }
  bool operator==(const Restrictions&) const = default;
};

/// Which limit the two break together, if any.
std::optional<Fault> find_fault(const Puzzle& puzzle, const Restrictions& restrictions);

/// The solutions of which some form obeys, each in the easiest such form. Throws
/// std::invalid_argument for a fault.
Solutions solve_restricted(const Puzzle& puzzle, const Restrictions& restrictions);

/// Whether an answer has the signs and brackets of the restrictions' frame, and no more brackets
/// than they allow.
bool fits_frame(const Expression& answer, const Restrictions& restrictions);

/// The puzzle with its missing card in place.
Puzzle with_card(Puzzle puzzle, const Restrictions& restrictions, int card);

/// The numbers that are left part of the way through a hand: from one to `max_numbers`.
struct Position {
  std::vector<Fraction> numbers;
  int target = 24;
  bool powers = false;
};

/// The easiest steps that use each number and reach the target, or nothing if none do. A number
/// with a side beyond 63 bits counts as a dead end. Throws as `solve` does.
std::optional<std::vector<Step>> find_steps(const Position& position);

/// A way to the target that may also use powers, factorials and square roots, as few as it can:
/// `(1+1+1+1)!`. Empty if it finds none, and for more than `max_numbers_with_powers` numbers.
std::optional<std::string> find_trick(const Puzzle& puzzle, Notation notation = Notation::ascii);

/// Where in `solve(puzzle).list` the same solution as `answer` stands, for up to four numbers.
std::optional<std::size_t> find_solution(const Puzzle& puzzle, const Expression& answer);

/// From 0 (easiest) to 1. Only four numbers, none negative, that make 24 without powers have one.
std::optional<double> difficulty(const Puzzle& puzzle);

}  // namespace bot24::solver
