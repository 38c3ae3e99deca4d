#include <algorithm>

#include "bot/game/deck/deck.hpp"
#include "bot/game/rounds/match.hpp"
#include "bot/game/rounds/modes/mode.hpp"
#include "bot/game/rounds/scoring.hpp"

namespace bot24::game {
namespace {

/// Each distinct solution scores once, until all are found.
class FindAll final : public Mode {
 public:
  RoundSpec next_round(const GameContext& /*context*/) const override {
    return {.least_solutions = 3, .takes_variants = false};
  }

  bool accepts(const Puzzle& own_hand) const override { return !is_trap(own_hand); }

  bool takes_every_attempt() const override { return true; }

  void describe(outcome::RoundStarted& started) const override {
    const Round& round = started.round;
    started.left_to_find = solver::solve(round.puzzle).list.size() - round.finds.size();
  }

  void on_correct(GameContext& context, const Person& player, const Attempt& attempt,
                  const Right& right) const override {
    Round& round = *context.state.round;
    // The solver cannot hold every way to write a right answer, such as a negative exponent.
    if (!right.expression) {
      return context.tell(outcome::Missed{
          player, {{round.puzzle}, OpenRound{round.puzzle}}, Flaw::other_operation});
    }
    const auto solutions = solver::solve(round.puzzle).list;
    const int index = place_of(right, round.puzzle).value();
    const auto earlier = std::ranges::find(round.finds, index, &Find::solution);
    if (earlier != round.finds.end()) {
      return context.tell(outcome::Repeated{player, round.puzzle, earlier->by, solutions[index]});
    }
    round.finds.push_back({index, player});
    const std::size_t left = solutions.size() - round.finds.size();
    outcome::Won won = credit(context, player, attempt, right);
    won.left_to_find = left;
    context.tell(std::move(won));
    if (left > 0) return;
    context.tell(reveal(round, outcome::RoundOver::Why::all_found));
    end_with_winner(context, player);
  }

  outcome::RoundOver reveal(const Round& round, outcome::RoundOver::Why why) const override {
    const auto solutions = solver::solve(round.puzzle).list;
    outcome::RoundOver over{why, round.puzzle, {}, solutions.size(), true};
    for (int index = 0; index < std::ssize(solutions); ++index) {
      const bool found = std::ranges::count(round.finds, index, &Find::solution) > 0;
      if (!found) over.shown.push_back(solutions[index]);
    }
    return over;
  }
};

constexpr FindAll find_all;

}  // namespace

const Mode& find_all_mode = find_all;

}  // namespace bot24::game
