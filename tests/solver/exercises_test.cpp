#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "tests/solver/brute_force/brute_force.hpp"
#include "tests/solver/expressions.hpp"
#include "tests/support/catch.hpp"

namespace bot24::solver {
namespace {

using brute_force::Formula;
using brute_force::FormulaPtr;
using Numbers = std::vector<int>;

/// A way to write a formula, with as few brackets as will do.
struct Writing {
  Numbers numbers;
  std::string signs;
  /// The first and the last place of each part, and of those that need brackets.
  std::set<std::pair<std::size_t, std::size_t>> parts;
  std::set<std::pair<std::size_t, std::size_t>> brackets;
};

int rank_of(char op) {
  if (op == 0) return 3;
  return op == '*' || op == '/' ? 2 : 1;
}

Writing joined(Writing left, char op, const Writing& right, bool left_bracketed,
               bool right_bracketed) {
  const std::size_t middle = left.numbers.size();
  const std::size_t last = middle + right.numbers.size() - 1;
  left.numbers.insert(left.numbers.end(), right.numbers.begin(), right.numbers.end());
  left.signs += op + right.signs;
  for (const auto& [from, to] : right.parts) left.parts.emplace(from + middle, to + middle);
  for (const auto& [from, to] : right.brackets) left.brackets.emplace(from + middle, to + middle);
  left.parts.emplace(0, last);
  if (left_bracketed) left.brackets.emplace(0, middle - 1);
  if (right_bracketed) left.brackets.emplace(middle, last);
  return left;
}

/// With the operands of each + and × in both orders. The first is the formula as it stands.
std::vector<Writing> writings_of(const Formula& formula) {
  if (formula.op == 0) return {{{static_cast<int>(formula.above)}}};
  std::vector<Writing> all;
  const bool commutes = formula.op == '+' || formula.op == '*';
  const auto add = [&](const Formula& left, const Formula& right) {
    const int own = rank_of(formula.op);
    for (const auto& first : writings_of(left)) {
      for (const auto& second : writings_of(right))
        all.push_back(joined(first, formula.op, second, rank_of(left.op) < own,
                             rank_of(right.op) < own + (commutes ? 0 : 1)));
    }
  };
  add(*formula.left, *formula.right);
  if (commutes) add(*formula.right, *formula.left);
  return all;
}

/// A frame's signs, with `?` for a blank, and its brackets.
Writing given_by(std::string_view frame) {
  Writing given;
  std::vector<std::size_t> opened;
  for (const char mark : frame) {
    if (mark == '(') opened.push_back(given.signs.size());
    if (mark == ')') {
      given.brackets.emplace(opened.back(), given.signs.size());
      opened.pop_back();
    }
    if (std::string_view("+-*/?").find(mark) != std::string_view::npos) given.signs += mark;
  }
  return given;
}

bool obeys(const Formula& formula, const Writing& writing, const Numbers& numbers,
           const Restrictions& rules) {
  const Writing given = given_by(rules.frame);
  const auto fits = [](char wanted, char sign) { return wanted == '?' || wanted == sign; };
  return !(rules.ordered && writing.numbers != numbers) &&
         !(rules.no_brackets && !std::ranges::includes(given.brackets, writing.brackets)) &&
         !(rules.no_fractions && has_fraction(formula)) &&
         (rules.operators.empty() ||
          writing.signs.find_first_not_of(rules.operators) == std::string::npos) &&
         rules.required.find_first_not_of(writing.signs) == std::string::npos &&
         std::ranges::includes(writing.parts, given.brackets) &&
         (rules.frame.empty() || std::ranges::equal(given.signs, writing.signs, fits));
}

bool can_obey(const Formula& formula, const Numbers& numbers, const Restrictions& rules) {
  return std::ranges::any_of(writings_of(formula), [&](const Writing& writing) {
    return obeys(formula, writing, numbers, rules);
  });
}

/// The numbers that a solution may take, in their order, and the fewest first.
std::vector<Numbers> choices_of(const Numbers& numbers, const Restrictions& rules) {
  if (!rules.subset) return {numbers};
  std::vector<Numbers> choices;
  for (unsigned taken = 1; taken < 1U << numbers.size(); ++taken) {
    Numbers& choice = choices.emplace_back();
    for (std::size_t place = 0; place < numbers.size(); ++place) {
      if ((taken >> place & 1U) != 0) choice.push_back(numbers[place]);
    }
  }
  std::ranges::stable_sort(choices, {}, &Numbers::size);
  return choices;
}

/// Forms ignore signs, so `1 + 3` and `1 − (−3)` are one solution.
std::string name_of(const Formula& tree) {
  std::multiset<int> sizes;
  for (const int number : numbers_of(tree)) sizes.insert(std::abs(number));
  return Catch::Detail::stringify(sizes) + form_a(tree);
}

struct Expected {
  /// From each tree's name to the first name in its class.
  std::map<std::string, std::string> class_of;
  std::set<std::string> obeying;
};

Expected expected_for(const Puzzle& puzzle, const Restrictions& rules) {
  Expected expected;
  std::size_t fewest = max_numbers;
  for (const Numbers& choice : choices_of(puzzle.numbers, rules)) {
    if (choice.size() > fewest) break;
    if (choice.size() == 1 && choice.front() != puzzle.target) continue;
    for (const auto& trees : brute_force::solve(choice, puzzle.target)) {
      std::set<std::string> names;
      for (const auto& tree : trees) names.insert(name_of(*tree));
      for (const auto& name : names) expected.class_of[name] = *names.begin();
      if (std::ranges::none_of(trees,
                               [&](const auto& tree) { return can_obey(*tree, choice, rules); }))
        continue;
      expected.obeying.insert(*names.begin());
      fewest = choice.size();
    }
  }
  return expected;
}

/// The solution as its text reads, once it is seen to make the value and to obey.
FormulaPtr verified(const Expression& solution, const Numbers& numbers, int value,
                    const Restrictions& rules) {
  CAPTURE(solution.text());
  REQUIRE(brute_force::parse(solution.text())->is(value));
  std::string bracketed = solution.text(Notation::bracketed);
  std::erase(bracketed, ' ');
  FormulaPtr tree = brute_force::parse(bracketed);
  REQUIRE(tree->is(value));
  REQUIRE(std::ranges::any_of(choices_of(numbers, rules), [&](const Numbers& choice) {
    return std::ranges::is_permutation(numbers_of(*tree), choice) &&
           obeys(*tree, writings_of(*tree).front(), choice, rules);
  }));
  return tree;
}

/// The classes that have a form which obeys are listed once each, and in such a form.
void check_list(const Puzzle& puzzle, const Restrictions& rules) {
  const Expected expected = expected_for(puzzle, rules);
  std::multiset<std::string> listed;
  for (const auto& solution : solve_restricted(puzzle, rules).list)
    listed.insert(
        expected.class_of.at(name_of(*verified(solution, puzzle.numbers, puzzle.target, rules))));
  REQUIRE(listed == std::multiset(expected.obeying.begin(), expected.obeying.end()));
}

class Chance {
 public:
  int between(int least, int most) {
    return least + static_cast<int>(random_() % static_cast<unsigned>(most - least + 1));
  }
  bool one_in(int count) { return between(1, count) == 1; }

  Puzzle puzzle(int most_numbers = 4) {
    const int highest = one_in(3) ? 3 : 13;
    const int lowest = one_in(4) ? -highest : 0;
    Puzzle puzzle{.target = one_in(2) ? 24 : between(0, 12)};
    const int size = most_numbers > 4 && one_in(60)
                         ? most_numbers
                         : std::min(between(2, 9), std::min(most_numbers, 4));
    for (int place = 0; place < size; ++place) puzzle.numbers.push_back(between(lowest, highest));
    return puzzle;
  }

  Restrictions rules() {
    Restrictions rules{.ordered = one_in(4),
                       .no_brackets = one_in(4),
                       .no_fractions = one_in(3),
                       .operators = one_in(3) ? signs(4, 3) : "",
                       .required = one_in(3) ? signs(3, 1) : ""};
    if (!rules.operators.empty()) rules.operators += rules.required;
    return rules;
  }

  /// Blanks and given signs, and in some a pair of brackets.
  std::string frame(int numbers) {
    const int first = between(0, numbers - 1);
    const int last = between(0, numbers - 1);
    const bool has_pair = first < last && last - first < numbers - 1;
    std::string text;
    for (int place = 0; place < numbers; ++place) {
      if (place > 0) text += one_in(3) ? "+-*/"[between(0, 3)] : '?';
      text += has_pair && place == first ? "(#" : has_pair && place == last ? "#)" : "#";
    }
    return text;
  }

 private:
  std::string signs(int among, int kept) {
    std::string some = "+-*/";
    std::erase_if(some, [&](char) { return between(1, among) > kept; });
    return some;
  }

  std::mt19937 random_{24};
};

bool can_reach(const std::vector<FormulaPtr>& left, int target) {
  if (left.size() == 1) return left.front()->is(target);
  for (std::size_t first = 0; first < left.size(); ++first) {
    for (std::size_t second = 0; second < left.size(); ++second) {
      for (const char op : std::string_view(first == second ? "" : "+-*/")) {
        auto next = left;
        next[first] = join(left[first], op, left[second]);
        if (!next[first]) continue;
        next.erase(next.begin() + static_cast<std::ptrdiff_t>(second));
        if (can_reach(next, target)) return true;
      }
    }
  }
  return false;
}

}  // namespace

#define CAPTURE_EXERCISE                                                                       \
  CAPTURE(puzzle.numbers, puzzle.target, rules.ordered, rules.no_brackets, rules.no_fractions, \
          rules.subset, rules.operators, rules.required, rules.frame)

TEST_CASE("rules on order, brackets, fractions, operators and numbers agree with the brute force") {
  Chance chance;
  for (int count = 0; count < 3000; ++count) {
    const Puzzle puzzle = chance.puzzle(5);
    Restrictions rules = chance.rules();
    rules.subset = chance.one_in(3);
    CAPTURE_EXERCISE;
    check_list(puzzle, rules);
  }
}

TEST_CASE("blanks, given signs and brackets to add agree with the brute force") {
  Chance chance;
  for (int count = 0; count < 3000; ++count) {
    const Puzzle puzzle = chance.puzzle(5);
    Restrictions rules =
        chance.one_in(4) ? chance.rules() : Restrictions{.no_brackets = chance.one_in(2)};
    rules.ordered = true;
    rules.frame = chance.frame(static_cast<int>(puzzle.numbers.size()));
    CAPTURE_EXERCISE;
    check_list(puzzle, rules);
  }
}

TEST_CASE("the nearest result is the one that the brute force finds") {
  constexpr int farthest_tried = 12;
  Chance chance;
  for (int count = 0; count < 300; ++count) {
    Puzzle puzzle = chance.puzzle();
    puzzle.target = chance.between(0, 60);
    Restrictions rules = chance.rules();
    rules.subset = chance.one_in(2);
    rules.nearest = true;
    CAPTURE_EXERCISE;
    const Solutions found = solve_restricted(puzzle, rules);
    REQUIRE(found.list.empty() == expected_for(puzzle, rules).obeying.empty());
    if (!found.list.empty()) continue;
    if (found.nearest)
      verified(found.nearest->solution, puzzle.numbers, found.nearest->value, rules);
    // The lower of two comes first: -1, 1, -2, 2 and so on.
    for (int away = -1; away >= -farthest_tried; away = away < 0 ? -away : -away - 1) {
      const int value = puzzle.target + away;
      if (found.nearest && found.nearest->value == value) break;
      CAPTURE(value);
      REQUIRE((value < 0 || expected_for({puzzle.numbers, value}, rules).obeying.empty()));
    }
  }
}

TEST_CASE("with powers, the nearest result may use one") {
  CHECK(solve_restricted({{2, 10}, 1030, true}, {.nearest = true}).nearest.value().value == 1024);
  Chance chance;
  for (int count = 0; count < 40; ++count) {
    Puzzle puzzle = chance.puzzle(3);
    puzzle.powers = true;
    puzzle.target = chance.between(0, 300);
    CAPTURE(puzzle.numbers, puzzle.target);
    const auto nearest = solve_restricted(puzzle, {.nearest = true}).nearest;
    if (!nearest) continue;
    REQUIRE(brute_force::parse(nearest->solution.text())->is(nearest->value));
    const int distance = std::abs(nearest->value - puzzle.target);
    for (int value = std::max(0, puzzle.target - distance + 1); value < puzzle.target + distance;
         ++value)
      REQUIRE(brute_force::solve(puzzle.numbers, value, true).empty());
  }
}

TEST_CASE("the missing cards are those that the brute force can use") {
  Chance chance;
  for (int count = 0; count < 200; ++count) {
    const Puzzle puzzle = chance.puzzle(3);
    Restrictions rules = chance.rules();
    rules.missing_card = true;
    CAPTURE_EXERCISE;
    const Solutions found = solve_restricted(puzzle, rules);
    Numbers cards;
    for (int card = 1; card <= highest_card; ++card) {
      Puzzle whole = puzzle;
      whole.numbers.push_back(card);
      if (expected_for(whole, rules).obeying.empty()) continue;
      verified(found.list.at(cards.size()), whole.numbers, puzzle.target, rules);
      cards.push_back(card);
    }
    REQUIRE(found.cards == cards);
  }
}

TEST_CASE("a position has steps to the target just where the brute force finds some") {
  Chance chance;
  for (int count = 0; count < 600; ++count) {
    Position position{.target = chance.one_in(2) ? 24 : chance.between(0, 9)};
    std::vector<FormulaPtr> left;
    for (int place = chance.between(1, 4); place > 0; --place) {
      const int above = chance.between(-4, 24);
      const int below = chance.one_in(3) ? chance.between(2, 4) : 1;
      position.numbers.emplace_back(above, below);
      left.push_back(join(brute_force::number(above), '/', brute_force::number(below)));
    }
    CAPTURE(count);
    const auto steps = find_steps(position);
    REQUIRE(steps.has_value() == can_reach(left, position.target));
    if (!steps) continue;
    auto table = position.numbers;
    for (const Step& step : *steps) {
      for (const Fraction& taken : {step.left, step.right}) {
        const auto place = std::ranges::find(table, taken);
        REQUIRE(place != table.end());
        table.erase(place);
      }
      REQUIRE(calculate(step.left, step.op, step.right) == step.result);
      table.push_back(step.result);
    }
    REQUIRE(table == std::vector<Fraction>{position.target});
  }
}

TEST_CASE("a famous game of Countdown has its two solutions, and a poor one its nearest") {
  const Restrictions countdown{.no_fractions = true, .subset = true, .nearest = true};
  CHECK(solve_restricted({{25, 50, 75, 100, 3, 6}, 952}, countdown).list.size() == 2);
  CHECK(solve_restricted({{1, 1, 2, 2, 3, 3}, 830}, countdown).nearest.value().value == 81);
}

TEST_CASE("rules that cannot be followed are faults") {
  const Puzzle puzzle{{1, 2, 3}};
  CHECK(find_fault(puzzle, {.operators = "+^"}) == Fault::unknown_operator);
  CHECK(find_fault(puzzle, {.subset = true, .missing_card = true}) == Fault::rules_conflict);
  CHECK(find_fault(puzzle, {.operators = "+", .required = "/"}) == Fault::rules_conflict);
  for (const char* frame : {"#?#", "(#?#?#", "#?#?#)", "###", "#?#?_", "#?#?#?#?#?#?#"})
    CHECK(find_fault(puzzle, {.frame = frame}) == Fault::bad_frame);
  CHECK_THROWS_AS(solve_restricted(puzzle, {.required = "x"}), std::invalid_argument);
}

}  // namespace bot24::solver
