#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <stdexcept>
#include <string_view>

#include "bot24/solver.hpp"
#include "expression_reader.hpp"
#include "operators.hpp"

namespace bot24::solver {
namespace {

class Printer {
 public:
  Printer(const Expression& expression, Notation notation)
      : reader_(expression), notation_(notation) {}

  std::string print() {
    part(0);
    return {text_.data(), size_};
  }

 private:
  // A number takes up to 15 bytes, and an operator with its brackets up to 7.
  static constexpr std::size_t max_text = 22 * max_numbers;

  /// Prints the next part, in brackets if its operator binds less tightly than `needed`.
  void part(int needed) {
    if (reader_.at_number()) return number(reader_.take_number(), needed > 0);
    if (reader_.at_brackets()) needed = bracket_all;
    const Operator op = reader_.take_operator();
    if (op == Operator::power && notation_ == Notation::bracketed) return power_call();

    const bool strict = notation_ == Notation::bracketed;
    const int own = precedence(op);
    if (own < needed) put('(');
    part(strict ? bracket_all : needed_on_left(op));
    sign(op);
    part(strict ? bracket_all : needed_on_right(op));
    if (own < needed) put(')');
  }

  void power_call() {
    put("pow(");
    part(bracket_all);
    put(", ");
    part(bracket_all);
    put(')');
  }

  void number(int value, bool inner) {
    const bool bracket = inner && value < 0;
    if (bracket) put('(');
    if (value < 0) put(notation_ == Notation::pretty ? "−" : "-");
    const auto digits = std::abs(static_cast<long long>(value));
    size_ = std::to_chars(text_.data() + size_, text_.data() + max_text, digits).ptr - text_.data();
    if (bracket) put(')');
  }

  void sign(Operator op) {
    if (notation_ == Notation::pretty) return put(pretty_sign(op));
    if (notation_ == Notation::bracketed) put(' ');
    put(static_cast<char>(op));
    if (notation_ == Notation::bracketed) put(' ');
  }

  void put(char letter) { text_[size_++] = letter; }
  void put(std::string_view letters) {
    for (const char letter : letters) put(letter);
  }

  ExpressionReader reader_;
  Notation notation_;
  std::array<char, max_text> text_;
  std::size_t size_ = 0;
};

std::optional<Fraction> work_out(ExpressionReader& reader, std::vector<Step>& steps) {
  if (reader.at_number()) return reader.take_number();
  const Operator op = reader.take_operator();
  const auto left = work_out(reader, steps);
  const auto right = left ? work_out(reader, steps) : std::nullopt;
  const auto result = right ? calculate(*left, op, *right) : std::nullopt;
  if (result) steps.push_back({*left, op, *right, *result});
  return result;
}

}  // namespace

Expression::Expression(int number) : numbers_{number} {}

Expression::Expression(const Expression& left, Operator op, const Expression& right)
    : size_(left.size_ + right.size_),
      bracketed_(left.bracketed_ << 1U | right.bracketed_ << 2 * left.size_) {
  if (size_ > max_numbers) throw std::invalid_argument(describe(Fault::too_many_numbers));
  const auto append = [this](const Expression& part, int number_at, int symbol_at) {
    std::copy_n(part.numbers_.begin(), part.size_, numbers_.begin() + number_at);
    std::copy_n(part.symbols_.begin(), 2 * part.size_ - 1, symbols_.begin() + symbol_at);
  };
  symbols_[0] = op;
  append(left, 0, 1);
  append(right, left.size_, 2 * left.size_);
}

Expression Expression::in_brackets() const {
  Expression same = *this;
  if (size_ > 1) same.bracketed_ |= 1U;
  return same;
}

std::vector<int> Expression::numbers() const {
  return {numbers_.begin(), numbers_.begin() + size_};
}

std::string Expression::text(Notation notation) const { return Printer(*this, notation).print(); }

std::vector<Step> Expression::steps() const {
  std::vector<Step> steps;
  steps.reserve(size_ - 1);
  ExpressionReader reader(*this);
  work_out(reader, steps);
  return steps;
}

bool Expression::uses_power() const {
  return std::ranges::find(symbols_, Operator::power) != symbols_.end();
}

}  // namespace bot24::solver
