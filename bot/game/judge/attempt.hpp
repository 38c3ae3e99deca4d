#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "bot/game/basics.hpp"

namespace bot24::game {

BOOST_DEFINE_ENUM_CLASS(Flaw, division_by_zero, open_bracket, stray_bracket, missing_number,
                        missing_operator, power, undefined_power, factorial, other_operation,
                        too_deep, too_long, too_large)

/// Arithmetic as a person wrote it. With no parts it is a number; with one, that part's negative.
struct Formula {
  Fraction number;
  /// The number in digits, which keeps `0.2` from turning into `1/5`.
  std::string digits;
  solver::Operator op = solver::Operator::subtract;
  std::vector<Formula> parts;

  bool is_number() const { return parts.empty(); }
  bool is_negation() const { return parts.size() == 1; }
  bool is(solver::Operator wanted) const { return parts.size() == 2 && op == wanted; }
  bool operator==(const Formula&) const = default;
};

/// The formulas that stand between the equals signs of one line.
using Equation = std::vector<Formula>;

/// A line of working that was found true.
using Step = Equation;

/// A step as the store and the page hold it: `3 − 8 ÷ 3 = 1/3` is `3 8 3 / - 1/3`, and `~` negates.
std::string postfix_of(const Step& step);
/// Empty if the text is no such thing, or is over `max_step_bytes`.
std::optional<Step> read_postfix(std::string_view text);
inline constexpr std::size_t max_step_bytes = 200;
/// That are kept of one hand. Six numbers take five, and some steps only restate a number.
inline constexpr std::size_t max_steps = 10;

/// An answer as it was typed: one expression, or working in steps.
struct Attempt {
  std::vector<Equation> equations;
  /// A fault in the writing. The equations then hold what could be made out.
  std::optional<Flaw> flaw;
};
BOOST_DESCRIBE_STRUCT(Attempt, (), (equations, flaw))

std::variant<Fraction, Flaw> evaluate(const Formula& formula);

/// Empty where `evaluate` finds a flaw.
std::optional<Fraction> value_of(const Formula& formula);

/// The formula's numbers from left to right.
std::vector<Fraction> numbers_in(const Formula& formula);

/// As ` × `, with the spaces that it is written with.
std::string_view sign_of(solver::Operator op);

/// As `8 ÷ (3 − 8 ÷ 3)`, or in any other notation `8/(3-8/3)`.
std::string text_of(const Formula& formula, solver::Notation notation = solver::Notation::pretty);

/// The formula just as it stands. Empty if it has a negation. Its numbers must be a hand's.
std::optional<solver::Expression> expression_of(const Formula& formula);

/// The same arithmetic, turned so that no part is negative: `(1-3)*(-12)` gives `(3-1)*12`.
/// Empty if the solver could not hold it.
std::optional<solver::Expression> without_negatives(const Formula& formula);

}  // namespace bot24::game
