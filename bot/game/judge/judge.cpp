#include "bot/game/judge/judge.hpp"

#include <algorithm>
#include <functional>

#include "bot/game/judge/replay.hpp"

namespace bot24::game {
namespace {

bool has_power(const Formula& formula) {
  return formula.is(solver::Operator::power) || std::ranges::any_of(formula.parts, has_power);
}

/// Makes one number of each `−6` where the hand has that card.
void join_signs(Formula& formula, const Hand& hand) {
  for (Formula& part : formula.parts) join_signs(part, hand);
  if (!formula.is_negation() || !formula.parts[0].is_number()) return;
  const auto value = value_of(formula);
  if (std::ranges::none_of(hand, [&](int card) { return card < 0 && value == card; })) return;
  formula = {.number = value.value_or(0), .digits = "−" + formula.parts[0].digits};
}

Attempt with_negative_cards(Attempt attempt, const Hand& hand) {
  for (Equation& sides : attempt.equations) {
    for (Formula& side : sides) join_signs(side, hand);
  }
  return attempt;
}

std::optional<Flaw> flaw_in_writing(const Attempt& attempt, bool powers) {
  if (attempt.flaw) return attempt.flaw;
  if (attempt.equations.empty()) return Flaw::missing_number;
  const bool uses_power = std::ranges::any_of(attempt.equations, [](const Equation& sides) {
    return std::ranges::any_of(sides, has_power);
  });
  return uses_power && !powers ? std::optional(Flaw::power) : std::nullopt;
}

/// The cards that give the digits when they are written side by side.
std::optional<Hand> cards_joined_in(std::string_view digits, const Hand& cards) {
  if (digits.empty()) return Hand{};
  for (std::size_t i = 0; i < cards.size(); ++i) {
    const std::string card = std::to_string(cards[i]);
    if (!digits.starts_with(card)) continue;
    Hand others = cards;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
    if (auto joined = cards_joined_in(digits.substr(card.size()), others)) {
      joined->push_back(cards[i]);
      return joined;
    }
  }
  return std::nullopt;
}

/// A number that stands in for no unused card is only a foreign one.
bool is_joined(const Formula& stranger, const Hand& hand, const Hand& unused) {
  const auto cards = cards_joined_in(stranger.digits, hand);
  return cards && std::ranges::find_first_of(*cards, unused) != cards->end();
}

template <typename Value>
void add_once(std::vector<Value>& values, const Value& value) {
  if (std::ranges::count(values, value) == 0) values.push_back(value);
}

Mistake mistake_in_numbers(const Replay& table, const Hand& hand) {
  WrongNumbers wrong{.unused = table.unused};
  for (const Formula& stranger : table.strangers) {
    const auto card = std::ranges::find_if(hand, [&](int n) { return stranger.number == n; });
    if (card != hand.end()) {
      add_once(wrong.overused, *card);
    } else if (is_joined(stranger, hand, table.unused)) {
      return JoinedDigits{stranger.digits};
    } else {
      add_once(wrong.foreign, stranger.digits);
    }
  }
  return wrong;
}

/// In `8×3+8−3 = 24` the fault is the value, not a step.
bool only_misses_target(const Attempt& attempt, const Mistake& slip, int target) {
  const auto* step = std::get_if<WrongStep>(&slip);
  return step != nullptr && step->claimed == target && attempt.equations.size() == 1 &&
         attempt.equations.front().size() == 2;
}

Unfinished what_remains(const Replay& table) {
  Unfinished unfinished{{table.unused.begin(), table.unused.end()}};
  for (const auto& result : table.results) unfinished.remaining.push_back(*result.value);
  return unfinished;
}

Verdict verdict_on(const Attempt& attempt, const Replay& table, const Hand& hand, int target,
                   BareStep bare) {
  if (table.slip && !only_misses_target(attempt, *table.slip, target)) return *table.slip;
  if (!table.strangers.empty()) return mistake_in_numbers(table, hand);

  const Replay::Result& last = table.results.back();
  if (!table.unused.empty()) {
    const bool has_several = attempt.equations.size() > 1;
    const bool is_step =
        bare == BareStep::counts || has_several || attempt.equations.front().size() > 1;
    // Someone who goes step by step may reach the target first, and then multiply it by a 1.
    const bool is_their_answer = last.value == target && !(bare == BareStep::counts && has_several);
    if (!is_step || table.slip || is_their_answer) return mistake_in_numbers(table, hand);
  }
  if (!table.unused.empty() || table.results.size() > 1) return what_remains(table);
  if (last.value != target) return WrongValue{*last.value};
  return Right{without_negatives(last.formula)};
}

/// A formula that takes the whole hand by itself. The rest of the working then only explains it.
std::optional<Formula> summary_of(const Attempt& attempt, const Hand& hand) {
  const std::vector<Fraction> cards(hand.begin(), hand.end());
  for (const Equation& equation : attempt.equations) {
    for (const Formula& side : equation) {
      if (std::ranges::is_permutation(numbers_in(side), cards)) return side;
    }
  }
  return std::nullopt;
}

/// Follows the working with any numbers. Of several answers it keeps one, a wrong one if there is
/// any. A formula that sums up the working counts as a second answer.
Replay replay_freely(const Attempt& attempt) {
  Replay table = replay(attempt.equations, std::nullopt);
  auto& results = table.results;
  const auto is_right = [](const Replay::Result& result) { return result.value == usual_target; };
  const auto is_alternative = [&](const Replay::Result& result) {
    const auto numbers = numbers_in(result.formula);
    return (numbers.size() > 2 || result.value == results[0].value) &&
           std::ranges::is_permutation(numbers, numbers_in(results[0].formula));
  };
  if (results.size() > 1 &&
      (std::ranges::all_of(results, is_right) || std::ranges::all_of(results, is_alternative))) {
    std::ranges::stable_partition(results, std::not_fn(is_right));
    results.resize(1);
  }
  return table;
}

}  // namespace

Verdict judge(const Attempt& typed, const Puzzle& puzzle, BareStep bare) {
  const Attempt attempt = with_negative_cards(typed, puzzle.numbers);
  if (const auto flaw = flaw_in_writing(attempt, puzzle.powers)) return *flaw;
  const auto summary = summary_of(attempt, puzzle.numbers);
  if (summary && value_of(*summary) == puzzle.target && !replay_freely(attempt).slip) {
    return Right{without_negatives(*summary)};
  }
  return verdict_on(attempt, replay(attempt.equations, puzzle.numbers), puzzle.numbers,
                    puzzle.target, bare);
}

std::optional<std::vector<Fraction>> numbers_left(std::span<const Step> steps,
                                                  const Puzzle& puzzle) {
  const Attempt attempt = with_negative_cards({{steps.begin(), steps.end()}}, puzzle.numbers);
  if (!steps.empty() && flaw_in_writing(attempt, puzzle.powers)) return std::nullopt;
  const Replay table = replay(attempt.equations, puzzle.numbers);
  if (table.slip || !table.strangers.empty()) return std::nullopt;
  return what_remains(table).remaining;
}

std::optional<Formula> formula_of(const Attempt& typed, const Hand& hand) {
  const Attempt attempt = with_negative_cards(typed, hand);
  if (auto summary = summary_of(attempt, hand)) return summary;
  const Replay table = replay(attempt.equations, hand);
  if (table.results.empty()) return std::nullopt;
  return table.results.back().formula;
}

Verdict check(const Attempt& attempt, bool powers) {
  if (const auto flaw = flaw_in_writing(attempt, powers)) return *flaw;
  return verdict_on(attempt, replay_freely(attempt), {}, usual_target, BareStep::is_mistake);
}

std::vector<Fraction> numbers_in(const Attempt& attempt) {
  std::vector<Fraction> numbers;
  for (const auto& result : replay_freely(attempt).results) {
    std::ranges::copy(numbers_in(result.formula), std::back_inserter(numbers));
  }
  return numbers;
}

bool uses_exactly(const Attempt& typed, const Hand& hand) {
  const Attempt attempt = with_negative_cards(typed, hand);
  const Replay table = replay(attempt.equations, hand);
  return (table.unused.empty() && table.strangers.empty()) || summary_of(attempt, hand);
}

std::size_t count_used(const Attempt& typed, const Hand& hand) {
  const Attempt attempt = with_negative_cards(typed, hand);
  if (summary_of(attempt, hand)) return hand.size();
  const Replay table = replay(attempt.equations, hand);
  // Joined digits count as their cards, unless some other number has nothing to do with the hand.
  Hand unused = table.unused;
  for (const Formula& stranger : table.strangers) {
    const auto cards = cards_joined_in(stranger.digits, hand);
    if (!cards) return hand.size() - table.unused.size();
    for (const int card : *cards) {
      if (const auto place = std::ranges::find(unused, card); place != unused.end()) {
        unused.erase(place);
      }
    }
  }
  return hand.size() - unused.size();
}

}  // namespace bot24::game
