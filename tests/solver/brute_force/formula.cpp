#include "tests/solver/brute_force/formula.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <utility>

namespace bot24::brute_force {
namespace {

using Value = std::pair<Integer, Integer>;

Integer absolute(Integer value) { return value < 0 ? -value : value; }

std::optional<Value> power(const Formula& base, const Formula& exponent) {
  constexpr Integer limit = 1'000'000'000'000'000'000;
  if (exponent.below != 1 || (base.is(0) && exponent.above <= 0)) return std::nullopt;
  Integer times = absolute(exponent.above);
  // Past 64 a power is too large unless its base is 0, 1 or -1, and then only parity counts.
  if (times > 64) times = 64 + times % 2;
  Value value{1, 1};
  for (; times > 0; --times) {
    value = {value.first * base.above, value.second * base.below};
    if (absolute(value.first) >= limit || value.second >= limit) return std::nullopt;
  }
  return exponent.above < 0 ? Value{value.second, value.first} : value;
}

std::optional<Value> apply(const Formula& a, char op, const Formula& b) {
  switch (op) {
    case '+': return Value{a.above * b.below + b.above * a.below, a.below * b.below};
    case '-': return Value{a.above * b.below - b.above * a.below, a.below * b.below};
    case '*': return Value{a.above * b.above, a.below * b.below};
    case '/':
      if (b.is(0)) return std::nullopt;
      return Value{a.above * b.below, a.below * b.above};
    default: return power(a, b);
  }
}

class Parser {
 public:
  explicit Parser(std::string_view text) : rest_(text) {}

  FormulaPtr whole() {
    FormulaPtr formula = run(0);
    require(rest_.empty());
    return formula;
  }

 private:
  static constexpr std::string_view levels[] = {"+-", "*/", "^"};

  FormulaPtr run(std::size_t level) {
    if (level == std::size(levels)) return operand();
    FormulaPtr formula = run(level + 1);
    while (const char op = take_operator(levels[level])) {
      formula = join(formula, op, run(level + 1));
      require(formula != nullptr);
    }
    return formula;
  }

  FormulaPtr operand() {
    if (take("(")) {
      FormulaPtr inner = take("-") ? number(-static_cast<int>(operand()->above)) : run(0);
      require(take(")"));
      return inner;
    }
    const std::string digits(rest_.substr(0, rest_.find_first_not_of("0123456789")));
    require(!digits.empty() && take(digits));
    return number(std::stoi(digits));
  }

  char take_operator(std::string_view choices) {
    for (const char& op : choices) {
      if (take({&op, 1}) || (op == '*' && take("×"))) return op;
    }
    return 0;
  }

  bool take(std::string_view token) {
    const bool present = rest_.starts_with(token);
    if (present) rest_.remove_prefix(token.size());
    return present;
  }

  void require(bool condition) const {
    if (!condition) throw std::runtime_error("bad formula before `" + std::string(rest_) + "`");
  }

  std::string_view rest_;
};

bool any_step(const Formula& formula, bool (*test)(const Formula&)) {
  return formula.op != 0 &&
         (test(formula) || any_step(*formula.left, test) || any_step(*formula.right, test));
}

}  // namespace

FormulaPtr number(int value) { return std::make_shared<Formula>(Formula{.above = value}); }

FormulaPtr join(const FormulaPtr& left, char op, const FormulaPtr& right) {
  const auto value = apply(*left, op, *right);
  if (!value) return nullptr;
  Integer divisor = absolute(value->first);
  for (Integer rest = absolute(value->second); rest != 0;) {
    divisor = std::exchange(rest, divisor % rest);
  }
  if (value->second < 0) divisor = -divisor;
  return std::make_shared<Formula>(
      Formula{value->first / divisor, value->second / divisor, op, left, right});
}

bool makes(const Formula& left, char op, const Formula& right, int target) {
  const auto value = apply(left, op, right);
  Integer scaled = 0;
  return value && !__builtin_mul_overflow(value->second, target, &scaled) && scaled == value->first;
}

FormulaPtr parse(const std::string& text) { return Parser(text).whole(); }

std::string print(const Formula& formula) {
  if (formula.op == 0) return std::to_string(static_cast<int>(formula.above));
  return '(' + print(*formula.left) + formula.op + print(*formula.right) + ')';
}

std::vector<int> numbers_of(const Formula& formula) {
  if (formula.op == 0) return {static_cast<int>(formula.above)};
  std::vector<int> numbers;
  std::ranges::merge(numbers_of(*formula.left), numbers_of(*formula.right),
                     std::back_inserter(numbers));
  return numbers;
}

bool has_power(const Formula& formula) {
  return any_step(formula, [](const Formula& step) { return step.op == '^'; });
}

bool has_fraction(const Formula& formula) {
  return any_step(formula, [](const Formula& step) { return step.below != 1; });
}

bool has_negative(const Formula& formula) {
  return any_step(formula, [](const Formula& step) { return step.above < 0; });
}

}  // namespace bot24::brute_force
