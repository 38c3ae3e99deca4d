#pragma once

#include <compare>

#include "bot/game/coach/method.hpp"
#include "bot/game/coach/route.hpp"

namespace bot24::game {

/// A value, and the numbers of the table that make it.
struct Goal {
  Fraction value;
  Numbers from;
};

/// A step with one side left open: `□ × 8 = 24`.
struct Box {
  solver::Step step{};
  bool hides_right = false;

  const Fraction& given() const { return hides_right ? step.left : step.right; }
  const Fraction& hidden() const { return hides_right ? step.right : step.left; }
};

/// How a method leads from some numbers to the target.
struct Lesson {
  Method method = Method::backwards;
  Numbers numbers;
  std::vector<solver::Step> steps;

  /// The step that reaches the target, its sides, and the numbers that are then left to use up.
  solver::Step aim{};
  Goal left;
  Goal right;
  Numbers spare;

  /// What the method looks for.
  Goal sought;
  /// What it starts from, if it starts from one number.
  std::optional<Box> box;
  /// Where it first gets to: the target, unless it overshoots or falls short on purpose.
  Fraction reached;
  /// The numbers of a plain sum that are taken away.
  Numbers taken;

  /// The number that its first hint asks for, if that asks for one.
  std::optional<Fraction> answer() const {
    if (box) return box->hidden();
    return method == Method::sum ? std::optional(reached) : std::nullopt;
  }
};

/// Of two routes, the lesser is the one to teach.
struct Merit {
  Method method;
  int strain = 0;

  auto operator<=>(const Merit&) const = default;
};

/// For a route with a step.
Merit merit_of(const Part& route);

Lesson lesson_of(const Part& route);
Lesson lesson_of(const solver::Expression& solution);

}  // namespace bot24::game
