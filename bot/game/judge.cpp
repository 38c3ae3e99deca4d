#include "bot/game/judge.hpp"

#include <algorithm>

#include "bot/game/replay.hpp"

namespace bot24::game {
namespace {

bool has_power(const Formula& formula) {
  return formula.is(solver::Operator::power) || std::ranges::any_of(formula.parts, has_power);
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

Verdict verdict_on(const Attempt& attempt, const Replay& table, const Hand& hand, int target) {
  if (table.slip && !only_misses_target(attempt, *table.slip, target)) return *table.slip;
  if (!table.strangers.empty()) return mistake_in_numbers(table, hand);

  const Replay::Result& last = table.results.back();
  if (!table.unused.empty()) {
    const bool is_step = attempt.equations.size() > 1 || attempt.equations.front().size() > 1;
    if (!is_step || table.slip || last.value == target) return mistake_in_numbers(table, hand);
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

/// Follows the working with any numbers, and counts a formula that sums it up only once.
Replay replay_freely(const Attempt& attempt) {
  Replay table = replay(attempt.equations, std::nullopt);
  auto& results = table.results;
  if (results.size() == 2 && results[0].value == results[1].value &&
      std::ranges::is_permutation(numbers_in(results[0].formula), numbers_in(results[1].formula))) {
    results.pop_back();
  }
  return table;
}

}  // namespace

Verdict judge(const Attempt& attempt, const Puzzle& puzzle) {
  if (const auto flaw = flaw_in_writing(attempt, puzzle.powers)) return *flaw;
  const auto summary = summary_of(attempt, puzzle.numbers);
  if (summary && value_of(*summary) == puzzle.target && !replay_freely(attempt).slip) {
    return Right{without_negatives(*summary)};
  }
  return verdict_on(attempt, replay(attempt.equations, puzzle.numbers), puzzle.numbers,
                    puzzle.target);
}

Verdict check(const Attempt& attempt, bool powers) {
  if (const auto flaw = flaw_in_writing(attempt, powers)) return *flaw;
  return verdict_on(attempt, replay_freely(attempt), {}, usual_target);
}

std::vector<Fraction> numbers_in(const Attempt& attempt) {
  std::vector<Fraction> numbers;
  for (const auto& result : replay_freely(attempt).results) {
    std::ranges::copy(numbers_in(result.formula), std::back_inserter(numbers));
  }
  return numbers;
}

bool uses_exactly(const Attempt& attempt, const Hand& hand) {
  const Replay table = replay(attempt.equations, hand);
  return (table.unused.empty() && table.strangers.empty()) || summary_of(attempt, hand);
}

std::size_t count_used(const Attempt& attempt, const Hand& hand) {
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
