#include "bot/reading/recognisers/arithmetic.hpp"

#include <utility>

#include "bot/reading/recognisers/number_lists.hpp"
#include "bot/reading/tokens/folding.hpp"

namespace bot24::reading {
namespace {

Token made(Symbol symbol) { return {.symbol = symbol}; }

bool ends_operand(const Token& token) {
  return token.is(Symbol::number) || token.is(Symbol::close) || token.is(Symbol::exclamation);
}

bool starts_operand(const Token& token) {
  return token.is_number() || token.is(Symbol::open) || token.is(Symbol::other_operation) ||
         token.is("bracket.either") || token.is("formula.fraction") || token.is("formula.power");
}

bool is_sum_sign(const Token& token) { return token.is(Symbol::plus) || token.is(Symbol::minus); }

/// These also open an item of a list, or emphasis.
bool may_be_markup(const Token& token) {
  return token.text == "*" || token.text == "•" || token.text == "-";
}

/// Whether the tokens open with one number or bracket that makes up its whole side of an equation.
bool opens_with_lone_operand(Tokens tokens) {
  std::size_t size = 0;
  int depth = 0;
  do {
    const Token& token = token_at(tokens, size++);
    if (token.is(Symbol::open)) ++depth;
    if (token.is(Symbol::close)) --depth;
    if (token.is(Symbol::line_break) || (size == 1 && depth <= 0 && !token.is_number()))
      return false;
  } while (depth > 0);
  const Token& next = token_at(tokens, size);
  return next.is(Symbol::equals) || next.is_punctuation();
}

class Rewriter {
 public:
  explicit Rewriter(Tokens tokens) {
    bool spaced = false;
    for (const Token& token : tokens) {
      if (token.is(Symbol::markup) && token.is("page.final")) {
        input_.push_back({.senses = token.senses});
        continue;
      }
      // A sign in brackets of its own, as LaTeX's `{\times}` and a teacher's `(√)` are.
      if (token.is(Symbol::close) && input_.size() > 1 && input_.back().is_operator() &&
          input_[input_.size() - 2].is(Symbol::open)) {
        input_.erase(input_.end() - 2);
        continue;
      }
      if (token.is(Symbol::markup) || token.is(Symbol::suit)) {
        spaced = spaced || token.spaced || token.text == "&" || token.text == "|";
        continue;
      }
      has_sure_sign_ =
          has_sure_sign_ || (token.is_operator() && !token.can_separate()) ||
          (token.is_operator() && !input_.empty() && input_.back().is(Symbol::close)) ||
          (token.is(Symbol::open) && !input_.empty() && input_.back().is_operator());
      input_.push_back(token);
      input_.back().spaced = token.spaced || std::exchange(spaced, false);
    }
  }

  std::vector<Token> run() && {
    for (; next_ < input_.size(); ++next_) rewrite(Token(input_[next_]));
    return std::move(output_);
  }

 private:
  const Token& ahead(std::size_t distance) const { return token_at(input_, next_ + distance); }
  const Token& behind(std::size_t distance) const { return token_at(input_, next_ - distance); }
  const Token& last() const { return token_at(output_, output_.size() - 1); }
  void put(Symbol symbol) { output_.push_back(made(symbol)); }

  void rewrite(const Token& token) {
    if (may_be_markup(token) && last().is_punctuation()) bullet_ = token.text;
    // A teacher's tick or cross.
    const bool is_cross =
        token.is(Symbol::times) && behind(2).is(Symbol::equals) && token.word == nullptr;
    if ((is_cross || token.text == "√") && ends_operand(last()) && !starts_operand(ahead(1)) &&
        !ahead(1).is_operator())
      return put(Symbol::comma);
    switch (token.symbol) {
      case Symbol::number: number(token); break;
      case Symbol::word: word(token); break;
      case Symbol::mention: put(Symbol::word); break;
      case Symbol::times: times(token); break;
      case Symbol::divide: divide(token); break;
      case Symbol::open: open(token); break;
      case Symbol::close: close(token); break;
      case Symbol::colon: colon(token); break;
      case Symbol::arrow: put(line_has_equals() ? Symbol::comma : Symbol::equals); break;
      case Symbol::exclamation: exclamation(token); break;
      case Symbol::dot: dot(token); break;
      case Symbol::comma:
      case Symbol::semicolon:
      case Symbol::line_break:
      case Symbol::stop: pause(); break;
      default: output_.push_back(token);
    }
  }

  void number(const Token& token) {
    if (is_lookalike(token)) {
      put(token.is("lookalike.plus") ? Symbol::plus : Symbol::minus);
    } else if (token.is("game.name") ? !last().is(Symbol::equals) : !is_operand(token)) {
      put(Symbol::word);
    } else if (ahead(1).is("formula.under") && ahead(2).is_number()) {
      output_.insert(output_.end(), {made(Symbol::open), ahead(2), made(Symbol::divide), token,
                                     made(Symbol::close)});
      next_ += 2;
    } else if (!mixed_number(token)) {
      output_.push_back(token);
    }
  }

  /// A whole number and a proper fraction are one number where a word joins them. A mere space
  /// joins them in a step's result, and where that result is used again.
  bool mixed_number(const Token& whole) {
    const bool has_word = ahead(1).is("formula.mixed");
    const std::size_t start = has_word ? 2 : 1;
    const bool is_inverted = ahead(start + 1).is("formula.under");
    if (!is_inverted && (ahead(start + 1).text != "/" || ahead(start + 1).spaced)) return false;
    const Token& above = ahead(is_inverted ? start + 2 : start);
    const Token& below = ahead(is_inverted ? start : start + 2);
    const auto is_part = [](const Token& part) {
      return part.is_whole() && part.whole() > 0 && part.whole() <= solver::max_number;
    };
    if (!is_part(whole) || !is_part(above) || !is_part(below) || above.whole() >= below.whole()) {
      return false;
    }
    const game::Fraction value(whole.whole() * below.whole() + above.whole(), below.whole());
    const Token& next = ahead(start + 3);
    const bool is_result = last().is(Symbol::equals) && !next.is_operator() &&
                           !next.is(Symbol::equals) && !next.is(Symbol::open);
    if (!has_word && !is_result && std::ranges::count(mixed_numbers_, value) == 0) return false;

    mixed_numbers_.push_back(value);
    output_.push_back({.value = value,
                       .symbol = Symbol::number,
                       .form = Form::decimal,
                       .text = {whole.text.begin(), ahead(start + 2).text.end()},
                       .spaced = whole.spaced});
    next_ += start + 2;
    return true;
  }

  /// A word such as `one` or `a` is a number only where the arithmetic needs it.
  bool is_operand(const Token& token) const {
    if (token.form == Form::garbled) return false;
    if (token.form < Form::card) return true;
    const Token& next = ahead(1);
    if (last().is_operator() || next.is_operator() || next.is(Symbol::close)) return true;
    if (last().is(Symbol::open) || next.is("formula.under") || next.is("bracket.either"))
      return true;
    if (next.is(Symbol::open) && !next.spaced) return true;
    if (last().is(Symbol::close) && !token.spaced && !token.doubtful) return true;
    if (last().is(Symbol::equals)) return !token.doubtful || !next.is(Symbol::word);
    return (next.is(Symbol::equals) || next.member_of("exponent").size() == 1) && !token.doubtful;
  }

  /// Between digits, the Chinese numerals for ten and one stand for the signs that they resemble.
  bool is_lookalike(const Token& token) const {
    const bool is_tight = !token.spaced && !ahead(1).spaced;
    return !token.member_of("lookalike").empty() && (is_tight || has_sure_sign_) &&
           (last().is_digits() || last().is(Symbol::close)) &&
           (ahead(1).is_digits() || ahead(1).is(Symbol::open));
  }

  void word(const Token& token) {
    if (token.is("formula.fraction")) brace_argument();
    if (token.is("bracket.either")) {
      if (ends_operand(last()) && depth_ > 0) {
        close(made(Symbol::close));
      } else {
        open(made(Symbol::open));
      }
    } else if (token.is("formula.fraction") && ahead(1).is(Symbol::open)) {
      put(Symbol::open);
      calls_.push_back({.depth = depth_, .op = Symbol::divide});
    } else if (token.is("formula.power") && ahead(1).is(Symbol::open)) {
      put(Symbol::open);
      calls_.push_back({.depth = depth_, .op = Symbol::power});
    } else if (token.is("formula.then") && ahead(1).is_operator() && ends_operand(last())) {
      enclose(false);
    } else if (token.is("formula.sum") && ends_operand(last())) {
      enclose(true);
    } else if (!spoken_power(token)) {
      output_.push_back({.senses = token.senses});
    }
  }

  /// "squared", or an exponent between two words.
  bool spoken_power(const Token& token) {
    if (!ends_operand(last())) return false;
    if (const auto exponent = token.member_of("exponent"); !exponent.empty()) {
      put(Symbol::power);
      output_.push_back({.value = exponent.front() - '0', .symbol = Symbol::number});
    } else if (token.is("formula.factorial")) {
      put(Symbol::exclamation);
    } else if (ahead(1).is_number() && ahead(2).is("formula.nth_power")) {
      output_.insert(output_.end(), {made(Symbol::power), ahead(1)});
      next_ += 2;
    } else {
      return false;
    }
    return true;
  }

  /// Stars are emphasis or bullets where they have no number to multiply.
  void times(const Token& token) {
    if (token.text != "*" && token.text != "•") {
      output_.push_back(token);
      return;
    }
    std::size_t stars = 1;
    while (ahead(stars).text == "*" && !ahead(stars).spaced) ++stars;
    const Token& next = ahead(stars);
    next_ += stars - 1;

    const bool has_factor = starts_operand(next) || next.is(Symbol::minus);
    if (stars == emphasis_ && (!has_factor || (next.spaced && !token.spaced))) {
      emphasis_ = 0;
    } else if (emphasis_ == 0 && !next.spaced &&
               (!ends_operand(last()) || (token.spaced && stars > 1))) {
      if (last().is_operator() || last().is(Symbol::open)) put(Symbol::times);
      emphasis_ = stars;
      if (next_ + 1 < input_.size()) input_[next_ + 1].spaced = token.spaced;
    } else if (!last().is_punctuation() || last().is(Symbol::exclamation)) {
      output_.push_back(stars == 1 ? token : made(Symbol::power));
    }
  }

  /// In `1+3=4 / 2+4=6`, the slash stands further apart than any operator.
  void divide(const Token& token) {
    const bool ends_step = token.text == "/" && token.spaced && ahead(1).spaced &&
                           ahead(2).is_operator() && !ahead(2).spaced && line_has_equals();
    output_.push_back(ends_step ? made(Symbol::comma) : token);
  }

  /// LaTeX needs no braces around one digit, as in `\frac15`.
  void brace_argument() {
    if (!ahead(1).is_digits()) return;
    const Token digits = ahead(1);
    const auto number = [](std::string_view text) {
      return Token{.value = std::stoll(std::string(text)), .symbol = Symbol::number, .text = text};
    };
    auto place = input_.erase(input_.begin() + static_cast<std::ptrdiff_t>(next_) + 1);
    if (digits.text.size() > 1 && is_digit(digits.text[1]))
      place = input_.insert(place, number(digits.text.substr(1)));
    input_.insert(place,
                  {made(Symbol::open), number(digits.text.substr(0, 1)), made(Symbol::close)});
  }

  void open(const Token& token) {
    ++depth_;
    output_.push_back(token);
  }

  void close(const Token& token) {
    if (depth_ > 0) --depth_;
    output_.push_back(token);
    if (calls_.empty() || calls_.back().depth != depth_) return;
    if (std::exchange(calls_.back().has_first_part, true)) {
      calls_.pop_back();
      put(Symbol::close);
    } else {
      put(calls_.back().op);
      if (calls_.back().op == Symbol::divide) brace_argument();
    }
  }

  /// Some schools divide with a colon. It must not be taken for that in a time or a heading.
  void colon(const Token& token) {
    const Token& next = ahead(1);
    const bool is_minutes = next.is_number() && next.text.size() == 2 &&
                            (next.text.starts_with('0') || next.whole() > king);
    const bool ends_heading = behind(1).is(Symbol::number) &&
                              (behind(1).value == game::usual_target || behind(2).is_number());
    if (ends_operand(last()) && starts_operand(next) && token.spaced == next.spaced &&
        !is_minutes && !ends_heading) {
      output_.push_back({.symbol = Symbol::divide, .text = token.text});
    } else {
      put(is_minutes && !next.spaced && ends_operand(last()) ? Symbol::word : Symbol::comma);
    }
  }

  void dot(const Token& token) {
    if (last().is_number() && ahead(1).is_number() && !token.spaced && !ahead(1).spaced) {
      output_.push_back({.symbol = Symbol::times, .text = token.text});
    } else {
      pause();
    }
  }

  /// It is a factorial only where the formula goes on.
  void exclamation(const Token& token) {
    const Token& next = ahead(1);
    const bool closes_emphasis = emphasis_ > 0 && next.text == "*";
    const bool goes_on = (next.is_operator() && next.catalogue == nullptr && !closes_emphasis) ||
                         next.is(Symbol::close) || next.text == "=";
    output_.push_back(
        {.symbol = ends_operand(last()) && goes_on ? Symbol::exclamation : Symbol::comma,
         .text = token.text});
  }

  /// A break does not end a formula that plainly goes on: `1+2+3, times 4`.
  void pause() {
    const Token& next = ahead(1);
    if (next.is_punctuation()) return;
    if (behind(0).label > 0) return put(Symbol::comma);
    if (!calls_.empty() && calls_.back().op == Symbol::power && calls_.back().depth + 1 == depth_) {
      close(made(Symbol::close));
      open(made(Symbol::open));
      return;
    }
    const bool is_spoken_on = next.is("formula.then") && ahead(2).is_operator();
    const bool states_result =
        next.is(Symbol::equals) &&
        (next.word == nullptr || (ahead(2).is(Symbol::number) && !ahead(3).is_operator()));
    const bool is_doubtful =
        may_be_markup(next) || (next.is(Symbol::minus) && next.word == nullptr);
    if (ends_operand(last()) && next.is_operator() && starts_operand(ahead(2)) &&
        !next.is(Symbol::other_operation) && !next.is("operator.negative") &&
        (!is_doubtful || sign_continues_chain())) {
      enclose(false);
    } else if (!is_spoken_on && !states_result && !last().is_operator()) {
      output_.push_back(
          {.symbol = Symbol::comma, .text = behind(0).text, .spaced = behind(0).spaced});
    }
  }

  /// After a break, the star of `1+2+3=6, *4=24` is no bullet, nor the minus of `-6=24` a sign.
  bool sign_continues_chain() const {
    const bool follows_working = line_has_equals() || last().is(Symbol::close) ||
                                 token_at(output_, output_.size() - 2).is_operator();
    return follows_working && ahead(1).text != bullet_ &&
           opens_with_lone_operand(Tokens(input_).subspan(next_ + 2));
  }

  /// Puts brackets around all since the last equals sign, or only around the sum that it ends in.
  void enclose(bool only_sum) {
    std::size_t start = output_.size();
    int depth = 0;
    bool has_sum = false;
    for (; start > 0; --start) {
      const Token& token = output_[start - 1];
      if (token.is(Symbol::close)) ++depth;
      if (token.is(Symbol::open) && --depth < 0) break;
      if (token.is(Symbol::equals) || token.is(Symbol::comma) || token.is(Symbol::word)) break;
      if (depth > 0 || !token.is_operator()) continue;
      if (only_sum && has_sum && !is_sum_sign(token)) break;
      has_sum = has_sum || is_sum_sign(token);
    }
    if (!has_sum) return;
    output_.insert(output_.begin() + static_cast<std::ptrdiff_t>(start), made(Symbol::open));
    put(Symbol::close);
  }

  bool line_has_equals() const {
    const auto mark = std::find_if(output_.rbegin(), output_.rend(), [](const Token& token) {
      return token.is(Symbol::equals) || token.is(Symbol::comma) || token.is(Symbol::word);
    });
    return mark != output_.rend() && mark->is(Symbol::equals) && !mark->text.empty();
  }

  /// A `\frac{…}{…}` or `pow(…, …)` that is still open.
  struct Call {
    std::size_t depth = 0;
    Symbol op = Symbol::divide;
    bool has_first_part = false;
  };

  std::vector<Token> input_;
  std::vector<Token> output_;
  std::size_t next_ = 0;
  std::size_t depth_ = 0;
  /// How many stars opened the emphasis that is still open.
  std::size_t emphasis_ = 0;
  std::vector<Call> calls_;
  std::vector<game::Fraction> mixed_numbers_;
  /// The mark that has opened a line without continuing the one before.
  std::string_view bullet_;
  /// The message has an operator that cannot be a hand's separator.
  bool has_sure_sign_ = false;
};

}  // namespace

std::vector<Token> plain_arithmetic(Tokens tokens) { return Rewriter(tokens).run(); }

}  // namespace bot24::reading
