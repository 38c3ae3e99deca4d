#pragma once

#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "bot/game/exercise.hpp"
#include "bot/game/judge/attempt.hpp"

namespace bot24::game {

struct Right {
  /// The answer as one formula without a negative part. Empty beyond the solver's limits.
  std::optional<solver::Expression> expression;
};

/// True steps that have not yet used the whole hand.
struct Unfinished {
  std::vector<Fraction> remaining;
};

struct WrongValue {
  Fraction value;
};

struct WrongNumbers {
  std::vector<int> unused;
  /// In the hand, but used more often than it has them.
  std::vector<int> overused;
  /// Not in the hand at all, as text.
  std::vector<std::string> foreign;
};

struct WrongStep {
  /// The step's left side, in the bot's own notation.
  std::string step;
  Fraction value;
  Fraction claimed;
  /// The claim as it was typed, if that was a decimal. Nobody knows 2.67 as 267/100.
  std::string decimal;
};

/// `12` made from the cards 1 and 2.
struct JoinedDigits {
  std::string number;
};

using Mistake = std::variant<WrongValue, WrongNumbers, WrongStep, JoinedDigits, Flaw>;
using Verdict = std::variant<Right, Unfinished, Mistake>;

/// Whether `8÷3`, with no `=`, is a step on the way or an answer that leaves numbers out.
enum class BareStep { is_mistake, counts };

Verdict judge(const Attempt& attempt, const Puzzle& puzzle, BareStep bare = BareStep::is_mistake);

/// What is on the table after the steps. Empty unless they are all true steps on that puzzle.
std::optional<std::vector<Fraction>> numbers_left(std::span<const Step> steps,
                                                  const Puzzle& puzzle);

/// The attempt as one formula, with its steps put together. Empty if it has none.
std::optional<Formula> formula_of(const Attempt& attempt, const Hand& hand);

/// Judges an attempt that answers no known hand: any numbers will do.
Verdict check(const Attempt& attempt, bool powers);

/// The numbers that the attempt starts from, leaving out the results of its own steps.
std::vector<Fraction> numbers_in(const Attempt& attempt);

/// Whether it takes each number of the hand once and no other, whatever its value.
bool uses_exactly(const Attempt& attempt, const Hand& hand);

/// How many of the hand's numbers it takes.
std::size_t count_used(const Attempt& attempt, const Hand& hand);

}  // namespace bot24::game
