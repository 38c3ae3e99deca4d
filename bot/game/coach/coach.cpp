#include "bot/game/coach/coach.hpp"

#include <numeric>

#include "bot/game/operations.hpp"

namespace bot24::game {
namespace {

using solver::Expression;

/// Keeps the best of the routes that it is shown, as a lesson or as a solution.
template <class Kept>
struct Choice {
  std::optional<Merit> merit;
  std::optional<Kept> kept;

  void consider(const Part& route, const auto& keep) {
    const Merit its = merit_of(route);
    if (merit && its >= *merit) return;
    if (std::optional<Kept> made = keep()) {
      kept = std::move(made);
      merit = its;
    }
  }
};

bool uses_each_number(const solver::Restrictions& rules) {
  return !rules.subset && !rules.nearest && !rules.missing_card;
}

/// Whether every route from there can be tried.
bool is_surveyable(const Exercise& exercise, const Numbers& numbers) {
  return numbers.size() <= cards_in_hand && uses_each_number(exercise.restrictions);
}

/// Whether the judge would take the steps so far, and then the lesson's.
bool obeys_rules(const Exercise& exercise, std::span<const Step> made, const Lesson& lesson) {
  if (!exercise.restrictions.any()) return true;
  Attempt whole{{made.begin(), made.end()}};
  for (const auto& [left, op, right, result] : lesson.steps)
    whole.equations.push_back(
        {Formula{.op = op, .parts = {{left, left.text()}, {right, right.text()}}}});
  return check(exercise, whole).is_right();
}

/// Shows the plain routes, and the others only if none of those was kept.
template <class Kept>
std::optional<Kept> best_route(const Exercise& exercise, const Numbers& numbers, const auto& keep) {
  Choice<Kept> choice;
  const RouteVisitor visit = [&](const Part& route) {
    choice.consider(route, [&] { return keep(route); });
  };
  const int target = exercise.puzzle.target;
  const bool minds_order = exercise.restrictions.ordered || exercise.restrictions.no_brackets;
  visit_routes(numbers, target, Stepping::plain, visit);
  if (!choice.kept)
    visit_routes(numbers, target, minds_order ? Stepping::in_either_order : Stepping::any, visit);
  return choice.kept;
}

Expression solution_by(const Part& part) {
  if (part.is_number()) return Expression(static_cast<int>(part.value.numerator()));
  return {solution_by(*part.left), part.op, solution_by(*part.right)};
}

Numbers numbers_of(const Hand& hand) { return {hand.begin(), hand.end()}; }

Lesson lesson_by(const Numbers& numbers, std::span<const solver::Step> steps) {
  Lesson lesson;
  visit_routes(numbers, steps, [&](const Part& route) { lesson = lesson_of(route); });
  return lesson;
}

/// The rest of a lesson, for someone who has followed it as far as these numbers.
std::optional<Lesson> rest_of(const Lesson& lesson, const Numbers& unused, const Numbers& reached) {
  Numbers numbers = lesson.numbers;
  for (std::span steps = lesson.steps; steps.size() > 1;) {
    numbers = after_step(numbers, steps.front());
    steps = steps.subspan(1);
    Numbers table = numbers;
    table.insert(table.end(), unused.begin(), unused.end());
    if (std::ranges::is_permutation(table, reached)) return lesson_by(numbers, steps);
  }
  return std::nullopt;
}

/// A way on from the steps, found without the exercise's own solutions.
std::optional<Lesson> lesson_after(const Exercise& exercise, std::span<const Step> steps,
                                   const Numbers& numbers) {
  const auto if_obeyed = [&](Lesson lesson) {
    return obeys_rules(exercise, steps, lesson) ? std::optional(std::move(lesson)) : std::nullopt;
  };
  const Puzzle& puzzle = exercise.puzzle;
  if (numbers == Numbers{puzzle.target}) return if_obeyed({.numbers = numbers});
  if (!uses_each_number(exercise.restrictions)) return std::nullopt;
  const auto found = solver::find_steps({numbers, puzzle.target, puzzle.powers});
  if (!found) return std::nullopt;
  if (is_surveyable(exercise, numbers)) {
    const auto keep = [&](const Part& route) { return if_obeyed(lesson_of(route)); };
    if (auto best = best_route<Lesson>(exercise, numbers, keep)) return best;
  }
  return if_obeyed(lesson_by(numbers, *found));
}

/// The numbers of the hand that a solution does not take.
Numbers unused_by(const Lesson& lesson, const Exercise& exercise) {
  Numbers unused = numbers_of(exercise.puzzle.numbers);
  for (const Fraction& number : lesson.numbers) {
    if (const auto place = std::ranges::find(unused, number); place != unused.end())
      unused.erase(place);
  }
  return unused;
}

}  // namespace

std::optional<bool> can_finish(const Exercise& exercise, std::span<const Step> steps) {
  const Puzzle& puzzle = exercise.puzzle;
  const auto numbers = numbers_left(steps, puzzle);
  if (!numbers || !uses_each_number(exercise.restrictions)) return std::nullopt;
  if (!solver::find_steps({*numbers, puzzle.target, puzzle.powers})) return false;
  if (!exercise.restrictions.any() || lesson_after(exercise, steps, *numbers)) return true;
  return is_surveyable(exercise, *numbers) && !puzzle.powers ? std::optional(false) : std::nullopt;
}

Expression taught_solution(const Exercise& exercise, const std::vector<Expression>& solutions) {
  const Numbers numbers = numbers_of(exercise.puzzle.numbers);
  if (!is_surveyable(exercise, numbers)) return solutions.front();
  if (!exercise.restrictions.any()) {
    if (const auto best = best_route<Expression>(exercise, numbers, solution_by)) return *best;
  }
  Choice<Expression> choice;
  for (const Expression& solution : solutions) {
    visit_routes(solution,
                 [&](const Part& route) { choice.consider(route, [&] { return solution; }); });
  }
  return choice.kept.value();
}

Expression taught_solution(const Puzzle& puzzle) {
  return taught_solution({puzzle}, solver::solve(puzzle).list);
}

bool is_taught_by_first(const Exercise& exercise, const std::vector<Expression>& solutions) {
  const Expression taught = taught_solution(exercise, solutions);
  if (exercise.restrictions.any() || taught == solutions.front())
    return taught == solutions.front();
  return solver::find_solution(exercise.puzzle, taught) == 0;
}

std::optional<int> missing_card_in(const Expression& solution, const Exercise& exercise) {
  if (!exercise.restrictions.missing_card) return std::nullopt;
  const auto sum = [](const Hand& hand) { return std::reduce(hand.begin(), hand.end()); };
  return sum(solution.numbers()) - sum(exercise.puzzle.numbers);
}

Method method_of(const Puzzle& puzzle) { return lesson_of(taught_solution(puzzle)).method; }

Numbers Clue::pointed_at() const {
  if (!lesson || lesson->steps.empty()) return {};
  if (steps_given() > 0 || lesson->steps.size() == 1) {
    const solver::Step& step = lesson->steps.at(std::max(steps_given() - 1, 0));
    return {step.left, step.right};
  }
  if (level > 1 && !lesson->taken.empty()) return lesson->taken;
  if (level > 1 || lesson->method == Method::sum) return lesson->sought.from;
  for (const Goal& side : {lesson->left, lesson->right}) {
    if (lesson->box && side.from == Numbers{lesson->box->given()}) return side.from;
  }
  return {};
}

Clue hint(const Exercise& exercise, std::span<const Step> steps, int level) {
  const auto found = solver::solve_restricted(exercise.as_set(), exercise.restrictions);
  if (found.list.empty()) return {};
  const Expression solution = taught_solution(exercise, found.list);
  const Lesson from_start = lesson_of(solution);

  Clue clue{.has_rules = exercise.restrictions.any(), .card = missing_card_in(solution, exercise)};
  Exercise completed = exercise;
  if (clue.card) completed.puzzle = solver::with_card(exercise.puzzle, {}, *clue.card);
  for (; !steps.empty(); steps = steps.first(steps.size() - 1)) {
    const auto numbers = numbers_left(steps, completed.puzzle);
    if (!numbers) continue;
    clue.lesson = lesson_after(exercise, steps, *numbers);
    if (clue.lesson) break;
    const auto rest = rest_of(from_start, unused_by(from_start, completed), *numbers);
    if (rest && obeys_rules(exercise, steps, *rest)) {
      clue.lesson = rest;
      break;
    }
    if (clue.steps_back++ > 0) continue;
    clue.stuck_with = *numbers;
    clue.is_dead_end = can_finish(exercise, steps) == false;
  }
  clue.goes_on = clue.lesson.has_value();
  if (!clue.goes_on) clue.lesson = from_start;
  const auto steps_left = static_cast<int>(clue.lesson->steps.size());
  clue.level = std::clamp(level, 1, hint_count - 1 + std::max(steps_left, 1));
  return clue;
}

}  // namespace bot24::game
