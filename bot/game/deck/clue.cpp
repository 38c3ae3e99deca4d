#include "bot/game/deck/clue.hpp"

#include <algorithm>
#include <span>

namespace bot24::game {
namespace {

struct Pile {
  Fraction value;
  Hand cards;
};

/// Replays the working, to learn which numbers end up on each side of its last step.
clue::LastStep last_step(const Hand& hand, std::span<const solver::Step> steps) {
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

bool adds_or_subtracts(const solver::Step& step) {
  return step.op == solver::Operator::add || step.op == solver::Operator::subtract;
}

}  // namespace

bool needs_fraction(const solver::Expression& solution) {
  return std::ranges::any_of(solution.steps(),
                             [](const solver::Step& step) { return !step.result.is_whole(); });
}

Plan plan_of(const solver::Expression& solution) {
  auto steps = solution.steps();
  const Fraction target = steps.back().result;
  Hand hand = solution.numbers();
  std::ranges::sort(hand);
  // Any step after the first to reach the target only uses up numbers, as `+ 5 − 5` does.
  steps.erase(std::ranges::find(steps, target, &solver::Step::result) + 1, steps.end());
  Plan plan{last_step(hand, steps)};
  Hand used;
  std::ranges::merge(plan.aim.left, plan.aim.right, std::back_inserter(used));
  std::ranges::set_difference(hand, used, std::back_inserter(plan.aim.spare));
  plan.is_plain_sum = used.size() > 2 && std::ranges::all_of(steps, adds_or_subtracts);

  for (; steps.size() > 1 && adds_or_subtracts(steps.back()); steps.pop_back()) {
    const auto last = last_step(hand, steps);
    if (last.right.size() > 1 || steps[steps.size() - 2].result != last.step.left) return plan;
    plan.adjustments.insert(plan.adjustments.begin(), last.right.front());
  }
  if (!plan.adjustments.empty() && !adds_or_subtracts(steps.back())) plan.start = steps.back();
  return plan;
}

}  // namespace bot24::game
