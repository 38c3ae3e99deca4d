#include "bot/game/judge/replay.hpp"

#include <algorithm>
#include <numeric>

namespace bot24::game {
namespace {

/// Longer working is followed only in the order in which it was written.
constexpr std::size_t max_steps_to_reorder = 4;

/// `4`, `-2` or `8/3`: the ways to write down a result.
bool is_plain_value(const Formula& formula) {
  if (formula.is_negation()) return is_plain_value(formula.parts[0]);
  if (formula.is_number()) return true;
  if (!formula.is(solver::Operator::divide) || !formula.parts[1].is_number()) return false;
  const Formula& above = formula.parts[0];
  const auto value = value_of(formula);
  return (above.is_number() || (above.is_negation() && above.parts[0].is_number())) && value &&
         !value->is_whole();
}

/// Whether it goes on from `value`, as the `3+3` of `1+2=3+3=6` does.
bool continues_from(const Formula& formula, const Fraction& value) {
  if (formula.parts.size() != 2) return false;
  const Formula& start = formula.parts[0];
  return (is_plain_value(start) && value_of(start) == value) || continues_from(start, value);
}

const Formula& opening_value(const Formula& formula) {
  return is_plain_value(formula) ? formula : opening_value(formula.parts[0]);
}

class Pool {
 public:
  explicit Pool(const std::optional<Hand>& hand) : any_numbers_(!hand) {
    if (hand) state_.unused = *hand;
  }

  void follow(const Equation& equation) {
    std::vector<const Formula*> sides;
    for (const Formula& side : equation) sides.push_back(&side);
    // `24 = 4×6` says the same as `4×6 = 24`.
    if (sides.front()->is_number()) std::ranges::rotate(sides, sides.begin() + 1);

    const Formula* step = sides.front();
    work_out(*step);
    for (std::size_t i = 1; i < sides.size(); ++i) {
      const Formula& side = *sides[i];
      const auto value = state_.results.back().value;
      if (!value) return;
      const bool is_last = i + 1 == sides.size();
      const bool goes_on = continues_from(side, *value);
      // A side of the same value only restates the last, unless it uses up a card: `=24×1`.
      const bool takes_cards = goes_on && (any_numbers_ ? !is_last : has_numbers_for(side));
      if (value_of(side) == value && !takes_cards) continue;

      const bool is_next_step = goes_on || (!is_last && !is_plain_value(side));
      if (!goes_on) dispute(*step, is_next_step ? opening_value(side) : side);
      if (!is_next_step) continue;
      step = &side;
      work_out(side);
    }
  }

  Replay finish() && { return std::move(state_); }

 private:
  void work_out(const Formula& step) {
    Formula whole = take_parts(step);
    note_flaw_of(step);
    state_.results.push_back({.formula = std::move(whole), .value = value_of(step)});
  }

  void dispute(const Formula& step, const Formula& claim) {
    note_flaw_of(claim);
    auto& result = state_.results.back();
    result.claimed = value_of(claim);
    if (!result.claimed) return;
    const Formula& number = claim.is_negation() ? claim.parts[0] : claim;
    const bool is_decimal = number.is_number() && !number.number.is_whole();
    note(
        WrongStep{text_of(step), *result.value, *result.claimed, is_decimal ? text_of(claim) : ""});
  }

  bool has_numbers_for(const Formula& step) const {
    Pool trial = *this;
    trial.take_parts(step);
    return trial.state_.strangers.size() == state_.strangers.size();
  }

  Formula take_parts(const Formula& formula) {
    if (formula.is_number()) return take(formula);
    Formula whole{.op = formula.op};
    for (const Formula& part : formula.parts) whole.parts.push_back(take(part));
    return whole;
  }

  Formula take(const Formula& formula) {
    if (auto earlier = take_result(formula)) return std::move(*earlier);
    if (!formula.is_number()) return take_parts(formula);

    const auto card =
        std::ranges::find_if(state_.unused, [&](int number) { return formula.number == number; });
    if (card != state_.unused.end()) {
      state_.unused.erase(card);
    } else if (!any_numbers_) {
      state_.strangers.push_back(formula);
    }
    return formula;
  }

  std::optional<Formula> take_result(const Formula& formula) {
    const auto value = is_plain_value(formula) ? value_of(formula) : std::nullopt;
    if (!value) return std::nullopt;
    const auto result = std::ranges::find_if(state_.results, [&](const Replay::Result& earlier) {
      return earlier.value == value || earlier.claimed == value;
    });
    if (result == state_.results.end()) return std::nullopt;
    Formula taken = std::move(result->formula);
    state_.results.erase(result);
    return taken;
  }

  void note_flaw_of(const Formula& formula) {
    const auto outcome = evaluate(formula);
    if (const auto* flaw = std::get_if<Flaw>(&outcome)) note(*flaw);
  }

  void note(Mistake mistake) {
    if (!state_.slip && state_.strangers.empty()) state_.slip = std::move(mistake);
  }

  bool any_numbers_;
  Replay state_;
};

bool comes_together(const Replay& table) {
  return table.results.size() == 1 && table.unused.empty() && table.strangers.empty();
}

}  // namespace

Replay replay(std::span<const Equation> equations, const std::optional<Hand>& hand) {
  std::vector<std::size_t> order(equations.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  const auto follow_in_order = [&] {
    Pool pool(hand);
    for (const std::size_t step : order) pool.follow(equations[step]);
    return std::move(pool).finish();
  };
  Replay as_written = follow_in_order();
  if (comes_together(as_written) || order.size() > max_steps_to_reorder) return as_written;
  // The goal may come first: `4×6=24, 1+2+3=6`.
  while (std::ranges::next_permutation(order).found) {
    if (Replay table = follow_in_order(); comes_together(table)) return table;
  }
  return as_written;
}

}  // namespace bot24::game
