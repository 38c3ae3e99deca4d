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

  /// What the method looks for, and whether that is on the right of the aim.
  Goal sought;
  bool seeks_right = false;
  /// The number that it starts from, if it has one.
  Fraction start;
  /// Where it first gets to: the target, unless it overshoots or falls short on purpose.
  Fraction reached;
};

/// Of two routes, the lesser is the one to teach.
struct Merit {
  Method method;
  int strain = 0;

  auto operator<=>(const Merit&) const = default;
};

Merit merit_of(const Part& route);

Lesson lesson_of(const Part& route);
Lesson lesson_of(const solver::Expression& solution);

}  // namespace bot24::game
