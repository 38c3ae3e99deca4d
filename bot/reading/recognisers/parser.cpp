#include "bot/reading/recognisers/parser.hpp"

#include <optional>
#include <utility>

namespace bot24::reading {
namespace {

using game::Flaw;
using game::Formula;
using solver::Operator;
using Part = std::optional<Formula>;

Formula number_of(const Token& token) {
  const bool as_typed = token.form == Form::decimal && token.text.size() < 20;
  return {.number = token.value, .digits = as_typed ? std::string(token.text) : token.value.text()};
}

Part combine(Part left, Operator op, Part right) {
  if (!left || !right) return left ? std::move(left) : std::move(right);
  Formula whole{.op = op};
  whole.parts.push_back(std::move(*left));
  whole.parts.push_back(std::move(*right));
  return whole;
}

int deepest_bracket(Tokens line) {
  int depth = 0;
  int deepest = 0;
  for (const Token& token : line) {
    if (token.is(Symbol::open)) deepest = std::max(deepest, ++depth);
    if (token.is(Symbol::close) && depth > 0) --depth;
  }
  return deepest;
}

///     line    = sum {"=" sum}
///     sum     = product {("+" | "-") product}
///     product = signed {["*" | "/"] signed}
///     signed  = ["-"] primary ["^" signed]
///     primary = number | "(" sum ")"
class Parser {
 public:
  explicit Parser(std::span<const game::Step> earlier) : in_working_(!earlier.empty()) {
    for (const game::Step& step : earlier) {
      const auto result = game::value_of(step.back()).value_or(0);
      if (!result.is_whole()) results_.emplace_back(result.numerator(), result.denominator());
    }
  }

  game::Attempt run(const std::vector<Line>& lines) && {
    std::size_t symbols_left = max_answer_symbols;
    for (const Line& line : lines) {
      if (deepest_bracket(line) > max_bracket_depth) note(Flaw::too_deep);
      if (line.size() > symbols_left) note(Flaw::too_long);
      rest_ = Tokens(line).first(std::min(line.size(), symbols_left));
      symbols_left -= rest_.size();
      if (auto sides = equation(); !sides.empty()) attempt_.equations.push_back(std::move(sides));
    }
    return std::move(attempt_);
  }

 private:
  const Token& peek(std::size_t distance = 0) const { return token_at(rest_, distance); }

  bool accept(Symbol symbol) {
    if (rest_.empty() || !peek().is(symbol)) return false;
    previous_ = &rest_.front();
    rest_ = rest_.subspan(1);
    return true;
  }

  void note(Flaw flaw) {
    if (!attempt_.flaw) attempt_.flaw = flaw;
  }

  game::Equation equation() {
    game::Equation sides;
    while (!rest_.empty()) {
      Part side = sum();
      while (accept(Symbol::close)) {
        note(Flaw::stray_bracket);
        side = combine(std::move(side), Operator::add, sum());
      }
      in_working_ = in_working_ || (side && !side->is_number());
      if (side) sides.push_back(std::move(*side));
      if (!accept(Symbol::equals)) break;
      if (is_tight_fraction()) results_.emplace_back(peek().value, peek(2).value);
    }
    return sides;
  }

  Part sum() {
    accept(Symbol::plus);
    Part whole = product();
    while (accept(Symbol::plus) || accept(Symbol::minus)) {
      const auto op = previous_->is(Symbol::plus) ? Operator::add : Operator::subtract;
      whole = combine(std::move(whole), op, product());
    }
    return whole;
  }

  Part product() {
    Part whole = signed_power();
    while (true) {
      auto op = Operator::multiply;
      if (accept(Symbol::divide)) {
        op = Operator::divide;
        if (accept(Symbol::divide)) note(Flaw::other_operation);
      } else if (accept(Symbol::other_operation)) {
        note(Flaw::other_operation);
      } else if (peek().is(Symbol::number)) {
        if (!previous_->is(Symbol::close)) note(Flaw::missing_operator);
      } else if (!accept(Symbol::times) && !peek().is(Symbol::open)) {
        return whole;
      }
      whole = combine(std::move(whole), op, signed_power());
    }
  }

  Part signed_power() {
    const bool negative = accept(Symbol::minus);
    Part whole = primary();
    while (accept(Symbol::exclamation)) note(Flaw::factorial);
    if (accept(Symbol::power)) whole = combine(std::move(whole), Operator::power, signed_power());
    if (!negative || !whole) return whole;
    Formula negation;
    negation.parts.push_back(std::move(*whole));
    return negation;
  }

  Part primary() {
    while (accept(Symbol::other_operation)) note(Flaw::other_operation);
    if (accept(Symbol::open)) {
      Part inner = sum();
      if (!accept(Symbol::close)) note(Flaw::open_bracket);
      return inner;
    }
    const bool is_fraction = is_result_fraction();
    Part above = number();
    if (!is_fraction) return above;
    accept(Symbol::divide);
    return combine(std::move(above), Operator::divide, number());
  }

  Part number() {
    if (!accept(Symbol::number)) {
      note(Flaw::missing_number);
      return std::nullopt;
    }
    if (previous_->form == Form::huge) note(Flaw::too_large);
    return number_of(*previous_);
  }

  bool is_tight_fraction() const {
    return peek().is(Symbol::number) && peek(1).text == "/" && peek(2).is(Symbol::number) &&
           !peek(1).spaced && !peek(2).spaced;
  }

  /// After `3-8/3=1/3`, the `1/3` of `8÷1/3` is one number.
  bool is_result_fraction() const {
    if (!in_working_ || !is_tight_fraction()) return false;
    return previous_->text == "÷" ||
           std::ranges::count(results_, std::pair(peek().value, peek(2).value)) > 0;
  }

  Tokens rest_;
  const Token* previous_ = &token_at({}, 0);
  game::Attempt attempt_;
  /// A first step has been read, so results may follow.
  bool in_working_;
  /// The fractions that stood after an equals sign.
  std::vector<std::pair<game::Fraction, game::Fraction>> results_;
};

}  // namespace

game::Attempt parse_attempt(const std::vector<Line>& lines, std::span<const game::Step> earlier) {
  return Parser(earlier).run(lines);
}

}  // namespace bot24::reading
