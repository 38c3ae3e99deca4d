#include "bot/game/question.hpp"

#include <algorithm>

#include "bot/game/deck/deck.hpp"
#include "bot/game/deck/search.hpp"

namespace bot24::game {
namespace {

using Wants = Question::Wants;

bool could_use_powers(const Puzzle& puzzle) {
  return puzzle.numbers.size() <= solver::max_numbers_with_powers;
}

/// With the nearest thing to a solution: one that breaks a stated rule, a power, or else a trick.
outcome::Unsolvable unsolvable(const Exercise& exercise, const Findings& found) {
  outcome::Unsolvable told{exercise, found.without_restrictions};
  if (told.without_restrictions) return told;
  const Puzzle& puzzle = exercise.puzzle;
  if (!puzzle.powers && could_use_powers(puzzle)) {
    const auto with_powers = solver::solve({puzzle.numbers, puzzle.target, true}).list;
    if (!with_powers.empty()) told.with_power = with_powers.front();
  }
  if (!told.with_power) told.trick = solver::find_trick(puzzle, solver::Notation::pretty);
  return told;
}

outcome::Working explain(const Question& question, const std::vector<solver::Expression>& list) {
  const auto count = static_cast<int>(list.size());
  const int wanted = question.solution == intent::last_solution ? count : question.solution;
  const int place = std::clamp(wanted, 1, count);
  const auto& solution = list[place - 1];
  return outcome::Working{
      question.exercise, solution, plan_of(question.puzzle(), solution), place, wanted,
      list.size()};
}

/// A whole hand's worth of other numbers is a sum of its own.
bool is_attempt_at(const intent::Answer& answer, const Hand& hand) {
  const std::size_t used = count_used(answer.attempt, hand);
  const std::size_t numbers = numbers_in(answer.attempt).size();
  const bool is_part = numbers < hand.size() && (used > 0 || answer.continued);
  return uses_exactly(answer.attempt, hand) || used >= numbers || is_part;
}

/// Whether it has all but one of the hand's numbers, be it without their signs.
bool is_near_miss(const Attempt& attempt, const Hand& hand) {
  return count_used(attempt, without_signs(hand)) + 1 >= hand.size();
}

Outcome check_against(const intent::Answer& answer, const Exercise& exercise) {
  std::string steps;
  const Verdict verdict = judge_with_earlier_steps(answer, exercise.puzzle, steps);
  const bool stands_alone =
      !answer.continued || uses_exactly(answer.attempt, exercise.puzzle.numbers);
  const Attempt& attempt = stands_alone ? answer.attempt : *answer.continued;
  if (const auto* mistake = std::get_if<Mistake>(&verdict)) {
    return outcome::Missed{{}, exercise.puzzle, *mistake, false, exercise};
  }
  if (const auto* unfinished = std::get_if<Unfinished>(&verdict)) {
    return outcome::Missed{{}, exercise.puzzle, *unfinished, answer.keeps_steps, exercise};
  }
  const auto& hand = exercise.puzzle.numbers;
  return outcome::Checked{{hand.begin(), hand.end()},
                          std::nullopt,
                          exercise.puzzle.target,
                          restrictions_broken(attempt, exercise)};
}

}  // namespace

std::vector<Question> questions_in(const Intent& intent, const ChatSettings& settings) {
  std::vector<Question> questions;
  if (const auto* solve = std::get_if<intent::Solve>(&intent)) {
    questions.push_back(
        {.wants = Wants::solutions, .exercise = solve->exercise, .listed = solve->listed});
  } else if (const auto* each = std::get_if<intent::SolveEach>(&intent)) {
    for (const auto& exercise : each->exercises) questions.push_back({Wants::easiest, exercise});
  } else if (const auto* steps = std::get_if<intent::Steps>(&intent); steps && steps->exercise) {
    questions.push_back(
        {.wants = Wants::steps, .exercise = *steps->exercise, .solution = steps->solution});
  } else if (const auto* hint = std::get_if<intent::Hint>(&intent); hint && hint->exercise) {
    questions.push_back({Wants::hint, *hint->exercise, hint->level});
  }
  for (auto& question : questions) {
    Puzzle& puzzle = question.exercise.puzzle;
    puzzle.powers = (puzzle.powers || (settings.powers && !question.exercise.refuses_powers)) &&
                    could_use_powers(puzzle);
  }
  return questions;
}

Outcome consult(const Question& question) {
  const Exercise& exercise = question.exercise;
  if (question.wants == Wants::hint) {
    return outcome::Hinted{exercise, clue_for(exercise, question.hint_level, false)};
  }
  Findings found = run({exercise.as_set(), exercise.restrictions});
  auto& solutions = found.solutions;
  if (question.wants == Wants::steps && found.without_restrictions) {
    auto working =
        explain({Wants::steps, {exercise.puzzle, exercise.written}}, {*found.without_restrictions});
    working.lifted = exercise.restrictions;
    return working;
  }
  if (solutions.list.empty()) return unsolvable(exercise, found);
  if (question.wants == Wants::steps) return explain(question, solutions.list);
  outcome::Solved solved{.exercise = exercise,
                         .solutions = std::move(solutions),
                         .listed = question.listed,
                         .easiest_only = question.wants == Wants::easiest};
  if (found.difficulty) solved.level = level_of(*found.difficulty);
  return solved;
}

Verdict judge_with_earlier_steps(const intent::Answer& answer, const Puzzle& puzzle,
                                 std::string& steps_so_far) {
  Verdict verdict = judge(answer.attempt, puzzle, BareStep::counts);
  std::string steps = answer.text;
  if (answer.continued && !std::holds_alternative<Right>(verdict)) {
    Verdict together = judge(*answer.continued, puzzle, BareStep::counts);
    const bool uses_a_result =
        count_used(answer.attempt, puzzle.numbers) < numbers_in(answer.attempt).size();
    if (uses_a_result || !std::holds_alternative<Mistake>(together)) {
      verdict = std::move(together);
      steps = steps_so_far + "\n" + steps;
    }
  }
  if (std::holds_alternative<Unfinished>(verdict)) steps_so_far = std::move(steps);
  return verdict;
}

Outcome check_only(const intent::Answer& answer, const ChatSettings& settings) {
  if (auto exercise = answer.remembered;
      exercise && is_attempt_at(answer, exercise->puzzle.numbers)) {
    exercise->puzzle.powers = exercise->puzzle.powers || settings.powers;
    return check_against(answer, *exercise);
  }
  outcome::Checked checked{numbers_in(answer.attempt)};
  if (const auto& exercise = answer.remembered;
      exercise && is_near_miss(answer.attempt, exercise->puzzle.numbers)) {
    checked.not_for = exercise->puzzle;
  }
  const Verdict verdict = check(answer.attempt, settings.powers);
  if (const auto* mistake = std::get_if<Mistake>(&verdict)) checked.mistake = *mistake;
  if (const auto* unfinished = std::get_if<Unfinished>(&verdict)) {
    checked.mistake = WrongValue{unfinished->remaining.back()};
  }
  return checked;
}

}  // namespace bot24::game
