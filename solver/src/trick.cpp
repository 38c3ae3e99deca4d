#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>
#include <string_view>
#include <unordered_map>

#include "hand.hpp"
#include "operators.hpp"

namespace bot24::solver {
namespace {

/// No step of a trick passes these, which keeps every product of two within 63 bits.
constexpr std::int64_t max_above = 2'000'000'000;
constexpr std::int64_t max_below = 100'000;
constexpr std::int64_t max_factorial = 12;

// A trick outweighs all else, and a square root is the least known of them.
constexpr int factorial_cost = 100;
constexpr int raising_cost = 100;
constexpr int root_cost = 110;
constexpr int untidy_value_cost = 20;

struct Value {
  std::int64_t above;
  std::int64_t below = 1;
};

struct Part {
  enum class Kind { number, step, factorial, root };

  Value value;
  int cost = 0;
  Kind kind = Kind::number;
  Operator op{};
  const Part* left = nullptr;
  const Part* right = nullptr;
};

std::optional<Value> power_of(Value base, Value exponent) {
  if (exponent.below != 1 || (base.above == 0 && exponent.above <= 0)) return std::nullopt;
  std::int64_t times = std::abs(exponent.above);
  // These stay small, and only the exponent's parity matters.
  if (std::abs(base.above) <= 1 && base.below == 1 && times > 2) times = 2 - times % 2;
  Value result{1};
  for (; times > 0; --times) {
    result = {result.above * base.above, result.below * base.below};
    if (std::abs(result.above) > max_above || result.below > max_below) return std::nullopt;
  }
  return exponent.above < 0 ? Value{result.below, result.above} : result;
}

/// Not reduced, and its denominator may be negative.
std::optional<Value> result_of(Value a, Operator op, Value b) {
  switch (op) {
    case Operator::add: return Value{a.above * b.below + b.above * a.below, a.below * b.below};
    case Operator::subtract: return Value{a.above * b.below - b.above * a.below, a.below * b.below};
    case Operator::multiply: return Value{a.above * b.above, a.below * b.below};
    case Operator::divide:
      if (b.above == 0) return std::nullopt;
      return Value{a.above * b.below, a.below * b.above};
    case Operator::power: break;
  }
  return power_of(a, b);
}

int cost_of(Operator op) {
  return op == Operator::power ? raising_cost : precedence(op) + (op == Operator::divide ? 1 : 0);
}

/// The cheapest way to each value that some of the numbers can make.
class Parts {
 public:
  /// Also offers its factorial and its square root, and theirs.
  void offer(Part part) {
    auto& [above, below] = part.value;
    const std::int64_t divisor = below == 1 ? 1 : std::gcd(above, below) * (below < 0 ? -1 : 1);
    above /= divisor;
    below /= divisor;
    if (std::abs(above) > max_above || below > max_below) return;
    if (part.kind == Part::Kind::step && (below != 1 || above < 0)) part.cost += untidy_value_cost;
    const Part*& best = best_[above * (max_below + 1) + below];
    if (best != nullptr && best->cost <= part.cost) return;
    const Part* const kept = best = &all_.emplace_back(part);
    if (above < 0) return;

    if (below == 1 && above <= max_factorial) {
      std::int64_t product = 1;
      for (std::int64_t factor = 2; factor <= above; ++factor) product *= factor;
      offer({{product}, part.cost + factorial_cost, Part::Kind::factorial, {}, kept});
    }
    const Value root{std::llround(std::sqrt(above)), std::llround(std::sqrt(below))};
    if (root.above * root.above == above && root.below * root.below == below) {
      offer({root, part.cost + root_cost, Part::Kind::root, {}, kept});
    }
  }

  const Part* find(int whole) const {
    const auto found = best_.find(whole * (max_below + 1) + 1);
    return found == best_.end() ? nullptr : found->second;
  }

  /// In the order in which they were found, so that the result is the same everywhere.
  std::vector<const Part*> cheapest() const {
    std::vector<const Part*> parts;
    for (const Part& part : all_) {
      const auto [above, below] = part.value;
      if (best_.at(above * (max_below + 1) + below) == &part) parts.push_back(&part);
    }
    return parts;
  }

 private:
  std::deque<Part> all_;
  std::unordered_map<std::int64_t, const Part*> best_;
};

/// The target, and the values from which a factorial or a square root leads to it.
std::vector<std::int64_t> goals_for(std::int64_t target) {
  std::vector<std::int64_t> goals{target, target * target};
  std::int64_t product = 1;
  for (std::int64_t number = 0; number <= max_factorial; product *= ++number) {
    if (product == target) goals.insert(goals.end(), {number, number * number});
  }
  return goals;
}

std::string text_of(const Part& part, int needed, Notation notation) {
  const bool pretty = notation == Notation::pretty;
  const auto bracketed_if = [](bool wanted, const std::string& text) {
    return wanted ? '(' + text + ')' : text;
  };
  // Above `bracket_all`, so that neither `3!!` nor `√9!` is ever written.
  constexpr int only_numbers = bracket_all + 1;
  switch (part.kind) {
    case Part::Kind::number:
      return bracketed_if(part.value.above < 0,
                          Expression(static_cast<int>(part.value.above)).text(notation));
    case Part::Kind::factorial:
      return bracketed_if(needed == only_numbers,
                          text_of(*part.left, only_numbers, notation) + '!');
    case Part::Kind::root:
      if (!pretty) return "sqrt(" + text_of(*part.left, 0, notation) + ')';
      return bracketed_if(needed >= bracket_all, "√" + text_of(*part.left, only_numbers, notation));
    case Part::Kind::step: break;
  }
  return bracketed_if(
      precedence(part.op) < needed,
      text_of(*part.left, needed_on_left(part.op), notation) +
          std::string(pretty ? pretty_sign(part.op) : std::string{static_cast<char>(part.op)}) +
          text_of(*part.right, needed_on_right(part.op), notation));
}

}  // namespace

std::optional<std::string> find_trick(const Puzzle& puzzle, Notation notation) {
  if (find_fault({puzzle.numbers, puzzle.target, true})) return std::nullopt;
  const Hand hand{Numbers(puzzle.numbers)};
  const auto goals = goals_for(puzzle.target);
  std::array<Parts, 1U << max_numbers_with_powers> parts;
  std::array<std::vector<const Part*>, parts.size()> cheapest;
  for (const Subset subset : hand.subsets()) {
    const auto offer = [&](const Part* left, Operator op, const Part* right) {
      const auto value = result_of(left->value, op, right->value);
      const auto is_made = [&](std::int64_t goal) {
        return Fraction::Integer{goal} * value->below == value->above;
      };
      if (!value || (subset == hand.all() && std::ranges::none_of(goals, is_made))) return;
      parts[subset].offer(
          {*value, left->cost + right->cost + cost_of(op), Part::Kind::step, op, left, right});
    };
    if (hand.count(subset) == 1) parts[subset].offer({{hand.smallest(subset).above}});
    for (const auto [small, large] : hand.splits(subset)) {
      for (const Part* a : cheapest[large]) {
        for (const Part* b : cheapest[small]) {
          offer(a, Operator::add, b);
          offer(a, Operator::multiply, b);
          for (const Operator op : {Operator::subtract, Operator::divide, Operator::power}) {
            offer(a, op, b);
            offer(b, op, a);
          }
        }
      }
    }
    cheapest[subset] = parts[subset].cheapest();
  }
  const Part* const found = parts[hand.all()].find(puzzle.target);
  return found == nullptr ? std::nullopt : std::optional(text_of(*found, 0, notation));
}

}  // namespace bot24::solver
