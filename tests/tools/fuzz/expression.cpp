#include <algorithm>

#include "bot/game/judge/judge.hpp"
#include "bot/game/question.hpp"
#include "bot/wording/wording.hpp"
#include "tests/tools/fuzz/promises.hpp"
#include "tests/tools/fuzz/targets.hpp"

namespace bot24::fuzz {
namespace {

std::optional<game::Attempt> attempt_in(std::string_view text, const game::Hand& hand) {
  auto reading = reader().read(text, {.open_hand = hand});
  auto* answer = std::get_if<game::intent::Answer>(std::get_if<game::Intent>(&reading.meaning));
  return answer != nullptr ? std::optional(std::move(answer->attempt)) : std::nullopt;
}

bool is_whole_up_to(const game::Fraction& number, int most) {
  return number.is_whole() && number.numerator() >= 0 && number.numerator() <= most;
}

/// The round that the attempt comes nearest to winning. A fixed hand would seldom be solved.
std::optional<game::Puzzle> puzzle_suited_to(const game::Attempt& attempt) {
  if (attempt.equations.empty()) return std::nullopt;
  const auto value = game::value_of(attempt.equations.back().back());
  if (!value || !is_whole_up_to(*value, solver::max_target)) return std::nullopt;
  game::Puzzle puzzle{.target = static_cast<int>(value->numerator()), .powers = true};
  for (const auto& number : game::numbers_in(attempt)) {
    if (!is_whole_up_to(number, solver::max_number)) return std::nullopt;
    puzzle.numbers.push_back(static_cast<int>(number.numerator()));
  }
  std::ranges::sort(puzzle.numbers);
  return puzzle.numbers.size() == 4 ? std::optional(puzzle) : std::nullopt;
}

/// The solver shares no code with the judge but its fractions.
void require_solution(const solver::Expression& solution, game::Puzzle puzzle) {
  const auto shown = solution.text(solver::Notation::pretty);
  require(solution.steps().size() == 3 && solution.steps().back().result == puzzle.target,
          "a right answer makes the target", shown);
  // The solver's search leaves out some powers that a player may use.
  puzzle.powers = solution.uses_power();
  require(puzzle.powers || solver::find_solution(puzzle, solution).has_value(),
          "a right answer is among the solver's", shown);

  const auto copied = attempt_in(shown, puzzle.numbers);
  require(copied && std::holds_alternative<game::Right>(game::judge(*copied, puzzle)),
          "a solution is right as the bot shows it", shown);
}

void judge_in(const game::Puzzle& puzzle, const game::Attempt& attempt,
              const wording::ReplyWriter& writer) {
  const auto used = game::count_used(attempt, puzzle.numbers);
  require(used <= puzzle.numbers.size(), "no more cards are used than there are");

  const auto verdict = game::judge(attempt, puzzle);
  if (const auto* right = std::get_if<game::Right>(&verdict)) {
    require(game::uses_exactly(attempt, puzzle.numbers) && used == puzzle.numbers.size(),
            "a right answer takes each card once");
    if (right->expression) require_solution(*right->expression, puzzle);
    return;
  }
  game::outcome::Missed missed{.player = {"ann"}, .subject = {{puzzle}, game::OpenRound{puzzle}}};
  if (const auto* mistake = std::get_if<game::Mistake>(&verdict)) missed.why = *mistake;
  if (const auto* unfinished = std::get_if<game::Unfinished>(&verdict)) missed.why = *unfinished;
  require_sendable(wording::word(writer, missed));
}

}  // namespace

void fuzz_expression(std::string_view text) {
  const game::Puzzle dealt{{3, 3, 8, 8}};
  const auto attempt = attempt_in(text, dealt.numbers);
  if (!attempt) return;
  const auto writer = writer_of(text.size() % 2 == 0 ? "en" : "zh", true);
  game::outcome::Checked checked{game::numbers_in(*attempt)};
  const auto verdict = game::check(*attempt, false);
  if (const auto* mistake = std::get_if<game::Mistake>(&verdict)) checked.mistake = *mistake;
  require_sendable(wording::word(writer, checked));
  judge_in(dealt, *attempt, writer);
  if (const auto suited = puzzle_suited_to(*attempt)) judge_in(*suited, *attempt, writer);
}

}  // namespace bot24::fuzz
