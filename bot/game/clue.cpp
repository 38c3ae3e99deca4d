#include "bot/game/clue.hpp"

#include <algorithm>

namespace bot24::game {
namespace {

struct Pile {
  Fraction value;
  Hand cards;
};

/// Replays the working, to learn which numbers end up on each side of its last step.
clue::LastStep last_step(const Hand& hand, const std::vector<solver::Step>& steps) {
  std::vector<Pile> piles;
  for (const int number : hand) piles.push_back({number, {number}});
  const auto take = [&](const Fraction& value) {
    const auto pile = std::ranges::find(piles, value, &Pile::value);
    Hand cards = pile->cards;
    piles.erase(pile);
    return cards;
  };
  clue::LastStep last;
  for (const auto& step : steps) {
    last = {step, take(step.left), take(step.right)};
    Hand cards;
    std::ranges::merge(last.left, last.right, std::back_inserter(cards));
    piles.insert(piles.begin(), {step.result, cards});
  }
  return last;
}

/// The step that first reaches the target. Any after it only use up numbers, as `+ 5 − 5` does.
solver::Step decisive_step(const std::vector<solver::Step>& steps, int target) {
  return *std::ranges::find(steps, Fraction{target}, &solver::Step::result);
}

}  // namespace

bool needs_fraction(const solver::Expression& solution) {
  return std::ranges::any_of(solution.steps(),
                             [](const solver::Step& step) { return !step.result.is_whole(); });
}

Clue clue_for(const Puzzle& puzzle, int level, bool known_solvable) {
  const auto solutions = solver::solve(puzzle).list;
  if (solutions.empty()) return {clue::Solvable{false}, 1, true};

  const auto whole = std::ranges::find_if_not(solutions, needs_fraction);
  const auto steps = (whole == solutions.end() ? solutions.front() : *whole).steps();
  std::vector<decltype(Clue::says)> ladder;
  if (!known_solvable) ladder.emplace_back(clue::Solvable{true});
  if (whole == solutions.end()) {
    ladder.emplace_back(clue::NeedsFraction{});
  } else {
    ladder.emplace_back(clue::Idea{decisive_step(steps, puzzle.target)});
  }
  ladder.emplace_back(last_step(puzzle.numbers, steps));
  ladder.emplace_back(clue::FirstStep{steps.front()});

  const int top = static_cast<int>(ladder.size());
  level = std::clamp(level, 1, top);
  return {ladder[level - 1], level, level == top};
}

}  // namespace bot24::game
