#include "bot/game/judge/attempt.hpp"

#include <algorithm>
#include <sstream>

namespace bot24::game {
namespace {

using solver::Expression;
using solver::Operator;

Flaw reason_for_no_value(const Fraction& left, Operator op, const Fraction& right) {
  if (op == Operator::divide && right == 0) return Flaw::division_by_zero;
  if (op == Operator::power && (!right.is_whole() || (left == 0 && right.numerator() <= 0))) {
    return Flaw::undefined_power;
  }
  return Flaw::too_large;
}

void append_numbers(const Formula& formula, std::vector<Fraction>& numbers) {
  if (formula.is_number()) numbers.push_back(formula.number);
  for (const Formula& part : formula.parts) append_numbers(part, numbers);
}

int binding(const Formula& formula) {
  if (formula.is_number()) return 4;
  if (formula.is(Operator::power)) return 3;
  return formula.is(Operator::multiply) || formula.is(Operator::divide) ? 2 : 1;
}

void append_text(const Formula& formula, int least_binding, bool is_pretty, std::string& text) {
  const int own = binding(formula);
  if (own < least_binding) text += '(';
  if (formula.is_number()) {
    text += is_pretty || !formula.digits.starts_with("−") ? formula.digits : formula.number.text();
  } else if (formula.is_negation()) {
    text += is_pretty ? "−" : "-";
    append_text(formula.parts[0], 3, is_pretty, text);
  } else {
    append_text(formula.parts[0], formula.is(Operator::power) ? own + 1 : own, is_pretty, text);
    if (is_pretty) text += sign_of(formula.op);
    if (!is_pretty) text += static_cast<char>(formula.op);
    append_text(formula.parts[1], own + 1, is_pretty, text);
  }
  if (own < least_binding) text += ')';
}

bool is_negative(const Formula& formula) { return value_of(formula)->numerator() < 0; }

/// An expression for the formula's absolute value.
std::optional<Expression> magnitude(const Formula& formula) {
  if (formula.is_number()) return expression_of(formula);
  if (formula.is_negation()) return magnitude(formula.parts[0]);

  const Formula& first = formula.parts[0];
  const Formula& second = formula.parts[1];
  const bool keeps_sign = formula.is(Operator::power) && is_negative(second);
  const auto left = magnitude(first);
  const auto right = keeps_sign ? expression_of(second) : magnitude(second);
  if (!left || !right) return std::nullopt;
  if (binding(formula) > 1) return Expression(*left, formula.op, *right);

  const bool takes_away = is_negative(second) != formula.is(Operator::subtract);
  if (is_negative(first) == takes_away) return Expression(*left, Operator::add, *right);
  return is_negative(first) == is_negative(formula) ? Expression(*left, Operator::subtract, *right)
                                                    : Expression(*right, Operator::subtract, *left);
}

}  // namespace

std::string_view sign_of(Operator op) {
  switch (op) {
    case Operator::add: return " + ";
    case Operator::subtract: return " − ";
    case Operator::multiply: return " × ";
    case Operator::divide: return " ÷ ";
    case Operator::power: return "^";
  }
  return {};
}

std::variant<Fraction, Flaw> evaluate(const Formula& formula) {
  if (formula.is_number()) return formula.number;
  const auto left = formula.is_negation() ? Fraction(0) : evaluate(formula.parts.front());
  if (std::holds_alternative<Flaw>(left)) return left;
  const auto right = evaluate(formula.parts.back());
  if (std::holds_alternative<Flaw>(right)) return right;

  const auto& first = std::get<Fraction>(left);
  const auto& second = std::get<Fraction>(right);
  if (const auto value = solver::calculate(first, formula.op, second)) return *value;
  return reason_for_no_value(first, formula.op, second);
}

std::optional<Fraction> value_of(const Formula& formula) {
  const auto outcome = evaluate(formula);
  const auto* value = std::get_if<Fraction>(&outcome);
  return value != nullptr ? std::optional(*value) : std::nullopt;
}

std::vector<Fraction> numbers_in(const Formula& formula) {
  std::vector<Fraction> numbers;
  append_numbers(formula, numbers);
  return numbers;
}

std::string text_of(const Formula& formula, solver::Notation notation) {
  std::string text;
  append_text(formula, 0, notation == solver::Notation::pretty, text);
  return text;
}

std::string postfix_of(const Step& step) {
  std::string text;
  for (const Formula& side : step) {
    if (!text.empty()) text += ' ';
    text += side.is_number() ? side.number.text() : postfix_of(side.parts) + ' ';
    if (!side.is_number()) text += side.is_negation() ? '~' : static_cast<char>(side.op);
  }
  return text;
}

std::optional<Step> read_postfix(std::string_view text) {
  if (text.size() > max_step_bytes) return std::nullopt;
  Step stack;
  std::istringstream words{std::string(text)};
  for (std::string word; words >> word;) {
    if (word.size() == 1 && word.find_first_of("+-*/^~") == 0) {
      const int count = word == "~" ? 1 : 2;
      if (std::ssize(stack) < count) return std::nullopt;
      Formula whole{.parts = {stack.end() - count, stack.end()}};
      if (count == 2) whole.op = static_cast<Operator>(word.front());
      stack.erase(stack.end() - count, stack.end());
      stack.push_back(std::move(whole));
      continue;
    }
    std::istringstream digits(word);
    std::int64_t above = 0;
    std::int64_t below = 1;
    if (digits >> above && !digits.eof() && digits.get() == '/') digits >> below;
    if (!digits || below < 1 || Fraction(above, below).text() != word) return std::nullopt;
    stack.push_back({Fraction(above, below), word});
  }
  return stack.empty() ? std::nullopt : std::optional(stack);
}

std::optional<Expression> expression_of(const Formula& formula) {
  if (formula.is_number()) return Expression(static_cast<int>(formula.number.numerator()));
  if (formula.is_negation()) return std::nullopt;
  const auto left = expression_of(formula.parts[0]);
  const auto right = expression_of(formula.parts[1]);
  return left && right ? std::optional(Expression(*left, formula.op, *right)) : std::nullopt;
}

std::optional<Expression> without_negatives(const Formula& formula) {
  const auto numbers = numbers_in(formula);
  const bool in_range = std::ranges::all_of(numbers, [](const Fraction& number) {
    return number.is_whole() && number.numerator() >= 0 && number.numerator() <= solver::max_number;
  });
  if (!in_range || numbers.size() > solver::max_numbers || !value_of(formula)) return std::nullopt;
  return is_negative(formula) ? std::nullopt : magnitude(formula);
}

}  // namespace bot24::game
