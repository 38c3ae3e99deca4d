#include "bot/game/coach/lesson.hpp"

#include <array>
#include <boost/container/static_vector.hpp>
#include <cmath>

namespace bot24::game {
namespace {

using enum solver::Operator;

/// What a method sees in a route. The fields are `Lesson`'s.
struct Sight {
  const Part* sought = nullptr;
  std::optional<Box> box;
  std::optional<Fraction> reached;
  Numbers taken;
};
using Seen = std::optional<Sight>;

bool is_above_one(const Part* part) { return to_double(part->value) > 1; }

bool is_product(const Part& part) {
  return part.is(multiply) && is_above_one(part.left) && is_above_one(part.right);
}

/// The longer side is sought, and is left open. Of two alike, the left is made first and is given.
Sight by_sides(const Part& step) {
  const int longer_by = step.right->size - step.left->size;
  return {longer_by > 0 ? step.right : step.left, Box{step.step(), longer_by >= 0}};
}

/// The parts that a chain of + and − adds, and those that it takes away.
struct Terms {
  boost::container::static_vector<const Part*, solver::max_numbers> added;
  boost::container::static_vector<const Part*, solver::max_numbers> taken;

  void collect(const Part& part, bool is_added = true) {
    if (!part.is(add) && !part.is(subtract)) return (is_added ? added : taken).push_back(&part);
    collect(*part.left, is_added);
    collect(*part.right, is_added == part.is(add));
  }
};

// Each rule gets the step that reaches the target, and the whole route.

Seen factor_on_the_table(const Part& aim, const Part& /*route*/) {
  const bool has_card = aim.left->is_number() || aim.right->is_number();
  // To pass the target on the way to its partner teaches nothing.
  const auto is_target = [&](const Part& part) { return part.value == aim.value; };
  return is_product(aim) && has_card && aim.find(is_target) == &aim ? Seen(by_sides(aim))
                                                                    : std::nullopt;
}

Seen adding_them_all(const Part& aim, const Part& /*route*/) {
  Terms terms;
  terms.collect(aim);
  if (aim.size < 3 || std::ssize(terms.added) + std::ssize(terms.taken) < aim.size) return {};
  Sight sight{&aim};
  Fraction::Integer total = aim.value.numerator();
  for (const Part* taken : terms.taken) {
    // That is a spare pair.
    if (std::ranges::count(terms.added, taken->value, &Part::value) > 0) return {};
    total += 2 * taken->value.numerator();
    sight.taken.push_back(taken->value);
  }
  sight.reached = total;
  return sight;
}

Seen product_near_the_target(const Part& aim, const Part& /*route*/) {
  Terms terms;
  terms.collect(aim);
  const auto is_near = [&](const Part* term) {
    const double share = to_double(term->value) / to_double(aim.value);
    // A product that takes work to make must be nearer than one that is plain to see.
    const double furthest = term->size == 2 ? 1.7 : 1.45;
    return is_product(*term) && term->value != aim.value && share > 0.55 && share < furthest;
  };
  const auto near = std::ranges::find_if(terms.added, is_near);
  if (near == terms.added.end()) return {};
  return Sight{*near, by_sides(**near).box, (*near)->value};
}

Seen spare_pair(const Part& /*aim*/, const Part& route) {
  const Part* pair = route.find([&](const Part& part) {
    return part.size == 2 && &part != &route && (part.value == 0 || part.value == 1);
  });
  return pair != nullptr ? Seen(Sight{pair}) : std::nullopt;
}

Seen multiple_divided(const Part& aim, const Part& /*route*/) {
  const bool fits = aim.is(divide) && is_above_one(aim.right) && aim.value != 0;
  return fits ? Seen(Sight{aim.left, Box{aim.step()}}) : std::nullopt;
}

Seen both_factors_made(const Part& aim, const Part& /*route*/) {
  return is_product(aim) ? Seen(by_sides(aim)) : std::nullopt;
}

struct MethodRule {
  Method method;
  Seen (*see)(const Part& aim, const Part& route);
};

// These work with whole numbers that are not negative. In the order of `Method`.
constexpr auto method_rules = std::to_array<MethodRule>({
    {Method::product, factor_on_the_table},
    {Method::sum, adding_them_all},
    {Method::adjustment, product_near_the_target},
    {Method::spare_numbers, spare_pair},
    {Method::quotient, multiple_divided},
    {Method::two_factors, both_factors_made},
});

/// The route's value if one of its parts had another.
std::optional<Fraction> value_with(const Part& part, const Part& changed, const Fraction& value) {
  if (&part == &changed) return value;
  if (part.is_number()) return part.value;
  const auto left = value_with(*part.left, changed, value);
  const auto right = value_with(*part.right, changed, value);
  return left && right ? solver::calculate(*left, part.op, *right) : std::nullopt;
}

/// The first step to reach the target, where the later ones only use up numbers as `+ 5 − 5` does.
const Part& aim_of(const Part& route) {
  const Fraction other = route.value.numerator() + 1;
  return *route.find([&](const Part& part) {
    return !part.is_number() && part.value == route.value &&
           value_with(route, part, other) == other;
  });
}

std::pair<Method, Sight> method_in(const Part& aim, const Part& route) {
  if (route.find([](const Part& part) { return !part.value.is_whole(); }) != nullptr)
    return {Method::fraction, by_sides(aim)};
  if (route.find([](const Part& part) { return part.value.numerator() < 0; }) == nullptr) {
    for (const auto& [method, see] : method_rules) {
      if (const Seen sight = see(aim, route)) return {method, *sight};
    }
  }
  return {Method::backwards, by_sides(aim)};
}

/// How hard a child finds one step. Only the order of these figures matters.
int strain_of(const Part& step) {
  constexpr double end_of_times_table = 10;
  const double left = std::abs(to_double(step.left->value));
  const double right = std::abs(to_double(step.right->value));
  const double result = to_double(step.value);
  if (result < 0) return 200;
  if (!step.value.is_whole()) return 100;
  const double size = std::min(std::max({left, right, result}), 999.0);
  if (step.is(add)) return static_cast<int>(10 + (size / 6));
  if (step.is(subtract))
    return static_cast<int>(12 + (size / 6)) +
           (step.right->is(add) || step.right->is(subtract) ? 3 : 0);
  if (right == 1 && left != 1) return step.is(multiply) ? 8 : 12;
  const bool is_in_table = std::max(right, step.is(multiply) ? left : result) <= end_of_times_table;
  return static_cast<int>((step.is(multiply) ? 12 : 18) + (size / (is_in_table ? 8 : 3)));
}

/// What is sought comes first. But a first step that makes the target would pass for a whole
/// answer, so spare numbers go before it.
void add_steps(const Part& part, const Part& sought, const Part& aim,
               std::vector<solver::Step>& steps) {
  if (part.is_number()) return;
  const bool is_right_first =
      part.left->contains(aim) ? aim.size == 2 : part.right->contains(sought);
  add_steps(is_right_first ? *part.right : *part.left, sought, aim, steps);
  add_steps(is_right_first ? *part.left : *part.right, sought, aim, steps);
  steps.push_back(part.step());
}

Goal goal_of(const Part& part) { return {part.value, numbers_in(part)}; }

}  // namespace

Merit merit_of(const Part& route) {
  const Part& aim = aim_of(route);
  const auto [method, sight] = method_in(aim, route);
  Merit merit{method};
  route.find([&](const Part& part) {
    if (!part.is_number()) merit.strain += strain_of(part);
    return false;
  });
  std::vector<solver::Step> steps;
  add_steps(route, *sight.sought, aim, steps);
  if (steps.size() > 1 && steps.front().result == route.value) merit.strain += 1000;
  // A short part is soon spotted, and so is the target where few numbers make it.
  merit.strain += (6 * sight.sought->size) + (6 * aim.size);
  // A sum that is too large is easiest to follow if the taking away comes last.
  if (!sight.taken.empty() && !(aim.is(subtract) && aim.right->size == std::ssize(sight.taken)))
    merit.strain += 20;
  if (sight.reached) {
    const double gap = std::abs(to_double(*sight.reached) - to_double(route.value));
    merit.strain += static_cast<int>(std::min(gap, 99.0));
  }
  return merit;
}

Lesson lesson_of(const Part& route) {
  Lesson lesson{.numbers = numbers_in(route)};
  if (route.is_number()) return lesson;
  const Part& aim = aim_of(route);
  const auto [method, sight] = method_in(aim, route);
  lesson.method = method;
  add_steps(route, *sight.sought, aim, lesson.steps);
  lesson.aim = aim.step();
  lesson.left = goal_of(*aim.left);
  lesson.right = goal_of(*aim.right);
  lesson.spare = numbers_in(route, &aim);
  lesson.sought = goal_of(*sight.sought);
  lesson.box = sight.box;
  lesson.taken = sight.taken;
  lesson.reached = sight.reached.value_or(route.value);
  return lesson;
}

Lesson lesson_of(const solver::Expression& solution) {
  Lesson lesson;
  visit_routes(solution, [&](const Part& route) {
    if (lesson.numbers.empty()) lesson = lesson_of(route);
  });
  return lesson;
}

}  // namespace bot24::game
