#include "bot/reading/recognisers/spoken_steps.hpp"

namespace bot24::reading {
namespace {

Token sign(Symbol symbol) { return {.symbol = symbol}; }

Token sure(Token number) {
  number.doubtful = false;
  return number;
}

bool is_chanted(const Token& token) { return token.is_number() && token.form == Form::numeral; }
bool is_factor(const Token& token) { return is_chanted(token) && token.whole() < 10; }

std::optional<solver::Operator> operator_of(const Token& token) {
  switch (token.symbol) {
    case Symbol::plus: return solver::Operator::add;
    case Symbol::minus: return solver::Operator::subtract;
    case Symbol::times: return solver::Operator::multiply;
    case Symbol::divide: return solver::Operator::divide;
    default: return std::nullopt;
  }
}

class StepFinder {
 public:
  StepFinder(Tokens tokens, bool expects_step) : rest_(tokens), expects_step_(expects_step) {
    output_.reserve(tokens.size());
  }

  std::vector<Token> run() && {
    while (!rest_.empty()) {
      if (take_chant() || take_verb_first() || take_verb_last() || take_both_results()) {
        take_result();
        after_step_ = true;
      } else if (after_step_ && at(0).is("hand.and") && at(1).is_operator()) {
        put(sign(Symbol::comma), 1);
      } else if (after_step_ && at(0).is_operator() && at(1).is_number()) {
        put(at(0), 1);
        put(at(0), 1);
        take_result();
      } else {
        put(at(0), 1);
      }
    }
    return std::move(output_);
  }

 private:
  const Token& at(std::size_t index) const { return token_at(rest_, index); }
  const Token& before(std::size_t distance) const {
    return token_at(output_, output_.size() - distance);
  }

  void put(const Token& token, std::size_t taken = 0) {
    output_.push_back(token);
    rest_ = rest_.subspan(taken);
  }

  /// Two factors in a row, then their product. Without a verb, only a true one is sure.
  bool take_chant() {
    const bool opens_clause = before(1).is_punctuation() || before(1).is("formula.then") ||
                              (at(0).spaced && before(1).is_number());
    if (!opens_clause || !is_factor(at(0)) || !is_factor(at(1)) || at(1).spaced) return false;
    std::size_t size = 2;
    while (is_chanted(at(size)) && !at(size).spaced) ++size;
    const bool has_verb =
        size == 2 && at(2).is(Symbol::equals) && at(2).word != nullptr && is_chanted(at(3));
    const int product = at(0).whole() * at(1).whole();
    // By themselves, the numerals are a hand or a saying.
    const bool is_alone = !expects_step_ && std::ranges::none_of(output_, &Token::is_operator) &&
                          std::ranges::none_of(rest_.subspan(size), [](const Token& token) {
                            return is_chanted(token) || token.is_operator();
                          });
    if (!has_verb &&
        (is_alone || product < 10 || value_by_places(rest_.subspan(2, size - 2)) != product)) {
      return false;
    }
    if (before(1).is_number()) put(sign(Symbol::comma));
    put(sure(at(0)), 1);
    put(sign(Symbol::times));
    put(sure(at(0)), 1);
    if (has_verb) return true;
    put(sign(Symbol::equals));
    put({.value = product, .symbol = Symbol::number}, size - 2);
    return true;
  }

  /// "Add 2 and 6", "subtract 1 from that", "divide the result by 2".
  bool take_verb_first() {
    Token verb = at(0);
    const bool takes_from = verb.is("formula.take") && at(2).is("formula.from");
    if (takes_from) verb.symbol = Symbol::minus;
    const auto is_operand = [](const Token& token) {
      return token.is_number() || token.is("formula.result");
    };
    // "Add, subtract and multiply 3 and 8" only lists the operations.
    const bool is_listed = before(1).is_operator() || before(2).is("formula.verb");
    if (!(verb.is("formula.verb") || takes_from) || before(1).is_number() || is_listed)
      return false;
    const bool is_reversed = verb.is(Symbol::minus) && at(2).is("formula.from");
    const bool is_linked = is_reversed || (at(2).is("formula.link") && !verb.is(Symbol::minus));
    if (!is_operand(at(1)) || !is_linked || !is_operand(at(3))) return false;
    const Token& left = at(is_reversed ? 3 : 1);
    const Token& right = at(is_reversed ? 1 : 3);
    if (!left.is_number()) {
      if (!right.is_number() || std::ranges::none_of(output_, &Token::is_number)) return false;
      if (!before(1).is("formula.then")) put(sign(Symbol::comma));
      output_.insert(output_.end(), {verb, sure(right)});
    } else {
      if (!right.is_number() && !after_step_) return false;
      const auto second = right.is_number() ? std::vector{sure(right)} : take_back_result();
      put(sign(Symbol::comma));
      step_start_ = output_.size();
      output_.insert(output_.end(), {sure(left), sign(verb.symbol)});
      output_.insert(output_.end(), second.begin(), second.end());
    }
    rest_ = rest_.subspan(4);
    return true;
  }

  /// "2 and 6, added".
  bool take_verb_last() {
    if (!at(0).is_number() || !at(1).is("hand.and") || !at(2).is_number() ||
        !at(3).is("formula.verb_last")) {
      return false;
    }
    step_start_ = output_.size();
    output_.insert(output_.end(), {sure(at(0)), sign(at(3).symbol), sure(at(2))});
    rest_ = rest_.subspan(4);
    return true;
  }

  /// "Multiply the results". It finds them in the last two steps of two numbers each.
  bool take_both_results() {
    const bool verb_is_first = at(0).is("formula.verb") && at(1).is("formula.results");
    if (!verb_is_first && !(at(0).is("formula.results") && at(1).is("formula.verb_last")))
      return false;
    std::vector<Token> results;
    for (std::size_t i = 2; i < output_.size(); ++i) {
      const auto op = operator_of(output_[i - 1]);
      if (!op || !output_[i - 2].is_number() || !output_[i].is_number()) continue;
      const auto value = solver::calculate(output_[i - 2].value, *op, output_[i].value);
      if (value) results.push_back({.value = *value, .symbol = Symbol::number});
    }
    if (results.size() != 2) return false;
    output_.insert(output_.end(), {sign(Symbol::comma), results[0],
                                   sign(at(verb_is_first ? 0 : 1).symbol), results[1]});
    rest_ = rest_.subspan(2);
    return true;
  }

  /// "To get 49", ", which makes 49".
  void take_result() {
    std::size_t size = at(0).is(Symbol::comma) ? 1 : 0;
    while (at(size).is("formula.before_result")) ++size;
    const bool gives = at(size).is("target.verb") || at(size).is(Symbol::equals);
    if (!gives || !at(size + 1).is_number()) return;
    put({.symbol = Symbol::equals, .text = at(size).text}, size + 1);
    put(sure(at(0)), 1);
  }

  /// What "the result" stands for: the number that the last step gave, or else that step itself.
  std::vector<Token> take_back_result() {
    while (output_.size() > step_start_ && !before(1).is_number() && !before(1).is(Symbol::close)) {
      output_.pop_back();
    }
    if (before(2).is(Symbol::equals)) return {before(1)};
    const auto start = output_.begin() + static_cast<std::ptrdiff_t>(step_start_);
    std::vector<Token> step{sign(Symbol::open)};
    step.insert(step.end(), start, output_.end());
    step.push_back(sign(Symbol::close));
    output_.erase(start, output_.end());
    return step;
  }

  Tokens rest_;
  bool expects_step_;
  std::vector<Token> output_;
  /// Where in the output the last spoken step begins.
  std::size_t step_start_ = 0;
  bool after_step_ = false;
};

}  // namespace

std::vector<Token> with_operators_in_place(Tokens tokens, bool expects_step) {
  return StepFinder(tokens, expects_step).run();
}

}  // namespace bot24::reading
