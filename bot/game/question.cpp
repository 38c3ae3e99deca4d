#include "bot/game/question.hpp"

#include <algorithm>

#include "bot/game/deck.hpp"

namespace bot24::game {
namespace {

bool could_use_powers(const Puzzle& puzzle) {
  return puzzle.numbers.size() <= solver::max_numbers_with_powers;
}

outcome::Unsolvable unsolvable(const Puzzle& puzzle) {
  if (puzzle.powers || !could_use_powers(puzzle)) return {puzzle};
  const auto with_powers = solver::solve({puzzle.numbers, puzzle.target, true}).list;
  if (with_powers.empty()) return {puzzle};
  return {puzzle, with_powers.front()};
}

}  // namespace

std::optional<Question> question_in(const Intent& intent, const ChatSettings& settings) {
  std::optional<Question> question;
  if (const auto* solve = std::get_if<intent::Solve>(&intent)) {
    question = {Question::Wants::solutions, solve->puzzle};
  } else if (const auto* steps = std::get_if<intent::Steps>(&intent); steps && steps->puzzle) {
    question = {Question::Wants::steps, *steps->puzzle};
  } else if (const auto* hint = std::get_if<intent::Hint>(&intent); hint && hint->puzzle) {
    question = {Question::Wants::hint, *hint->puzzle, hint->level};
  }
  if (question) question->puzzle.powers = settings.powers && could_use_powers(question->puzzle);
  return question;
}

Outcome consult(const Question& question) {
  const Puzzle& puzzle = question.puzzle;
  if (question.wants == Question::Wants::hint) {
    return outcome::Hinted{puzzle, clue_for(puzzle, question.hint_level, false)};
  }
  auto solutions = solver::solve(puzzle);
  if (solutions.list.empty()) return unsolvable(puzzle);
  if (question.wants == Question::Wants::steps) {
    return outcome::Working{puzzle, solutions.list.front()};
  }
  outcome::Solved solved{puzzle, std::move(solutions)};
  if (const auto difficulty = solver::difficulty(puzzle)) solved.level = level_of(*difficulty);
  return solved;
}

Outcome check_only(const Attempt& attempt, const ChatSettings& settings) {
  outcome::Checked checked{numbers_in(attempt)};
  const Verdict verdict = check(attempt, settings.powers);
  if (const auto* mistake = std::get_if<Mistake>(&verdict)) checked.mistake = *mistake;
  if (const auto* unfinished = std::get_if<Unfinished>(&verdict)) {
    checked.mistake = WrongValue{unfinished->remaining.back()};
  }
  return checked;
}

bool gives_away(const Puzzle& asked, const Puzzle& in_play) {
  if (asked.numbers == in_play.numbers) return asked.target == in_play.target;
  return std::ranges::includes(asked.numbers, in_play.numbers);
}

}  // namespace bot24::game
