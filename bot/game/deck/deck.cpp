#include "bot/game/deck/deck.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <ranges>
#include <set>
#include <utility>

namespace bot24::game {
namespace {

constexpr int kids_highest_card = 10;
constexpr double kids_highest_difficulty = 0.5;
/// A child of nine knows the times table, and little beyond it.
constexpr int kids_highest_step = 81;

int ways_to_draw(const Hand& cards) {
  constexpr std::array ways_of_a_rank{1, 4, 6, 4, 1};
  int ways = 1;
  for (int rank = 1; rank <= king; ++rank) ways *= ways_of_a_rank[std::ranges::count(cards, rank)];
  return ways;
}

bool needs_fraction(const solver::Expression& solution) {
  return std::ranges::any_of(solution.steps(),
                             [](const solver::Step& step) { return !step.result.is_whole(); });
}

bool is_childs_play(const solver::Expression& solution) {
  return std::ranges::all_of(solution.steps(), [](const solver::Step& step) {
    return step.result.is_whole() && step.result.numerator() >= 0 &&
           step.result.numerator() <= kids_highest_step;
  });
}

CardHand study(const Hand& cards) {
  const Puzzle puzzle{cards};
  const auto solutions = solver::solve(puzzle).list;
  CardHand hand{cards, ways_to_draw(cards), solutions.size()};
  if (solutions.empty()) return hand;
  hand.difficulty = solver::difficulty(puzzle).value();
  hand.needs_fraction = needs_fraction(solutions.front());
  hand.suits_kids = cards.back() <= kids_highest_card &&
                    hand.difficulty <= kids_highest_difficulty && is_childs_play(solutions.front());
  hand.is_expert = std::ranges::all_of(solutions, needs_fraction);
  return hand;
}

void mark_hardest(std::vector<CardHand>& hands) {
  std::vector<CardHand*> solvable;
  for (auto& hand : hands) {
    if (hand.solutions > 0) solvable.push_back(&hand);
  }
  std::ranges::stable_sort(solvable, std::greater{}, &CardHand::difficulty);
  solvable.resize(solvable.size() / 20);
  for (CardHand* hand : solvable) hand->is_expert = true;
}

bool fits_target(const Hand& cards, int target, const DealSpec& spec) {
  const auto solutions = solver::solve({cards, target}).list;
  if (solutions.size() < spec.least_solutions) return false;
  const std::size_t to_spare = solutions.size() - spec.least_solutions;
  switch (spec.level) {
    case Level::any: return true;
    case Level::kids: return cards.back() <= kids_highest_card && is_childs_play(solutions.front());
    case Level::easy: return to_spare >= 3 && !needs_fraction(solutions.front());
    case Level::medium: return to_spare == 1 || to_spare == 2;
    default: return to_spare == 0;
  }
}

bool is_of_level(const CardHand& hand, Level level) {
  switch (level) {
    case Level::any: return true;
    case Level::kids: return hand.suits_kids;
    case Level::easy: return !hand.needs_fraction && level_of(hand.difficulty) == level;
    case Level::expert: return hand.is_expert;
    default: return level_of(hand.difficulty) == level;
  }
}

template <class Predicate>
Hand draw(const Predicate& fits, const std::vector<Hand>& avoid, std::mt19937_64& random) {
  const auto& hands = card_hands();
  std::vector<int> weights;
  weights.reserve(hands.size());
  for (const auto& hand : hands) weights.push_back(fits(hand) ? hand.ways : 0);

  const Hand* first_avoided = nullptr;
  for (const auto& cards : avoid) {
    const auto hand = std::ranges::lower_bound(hands, cards, {}, &CardHand::cards);
    if (hand == hands.end() || hand->cards != cards) continue;
    const bool did_fit = std::exchange(weights[hand - hands.begin()], 0) > 0;
    if (did_fit && first_avoided == nullptr) first_avoided = &cards;
  }
  std::partial_sum(weights.begin(), weights.end(), weights.begin());
  if (weights.back() == 0) return first_avoided != nullptr ? *first_avoided : hands.front().cards;
  const int way = std::uniform_int_distribution(0, weights.back() - 1)(random);
  return hands[std::ranges::upper_bound(weights, way) - weights.begin()].cards;
}

/// One without a solution stands for any other numbers.
const CardHand& card_hand(const Hand& cards) {
  const auto found = std::ranges::lower_bound(card_hands(), cards, {}, &CardHand::cards);
  return found != card_hands().end() && found->cards == cards ? *found : card_hands().front();
}

}  // namespace

const std::vector<CardHand>& card_hands() {
  static const auto hands = [] {
    std::vector<CardHand> all;
    for (int a = 1; a <= king; ++a)
      for (int b = a; b <= king; ++b)
        for (int c = b; c <= king; ++c)
          for (int d = c; d <= king; ++d) all.push_back(study({a, b, c, d}));
    mark_hardest(all);
    return all;
  }();
  return hands;
}

bool suits_kids(const Hand& hand) { return card_hand(hand).suits_kids; }

bool is_solvable_card_hand(const Hand& hand) { return card_hand(hand).solutions > 0; }

bool is_of_level(const Puzzle& puzzle, Level level) {
  if (puzzle.target != usual_target) return fits_target(puzzle.numbers, puzzle.target, {level});
  const CardHand& hand = card_hand(puzzle.numbers);
  return hand.solutions > 0 && is_of_level(hand, level);
}

Level level_of(double difficulty) {
  if (difficulty < 1.0 / 3) return Level::easy;
  return difficulty < 2.0 / 3 ? Level::medium : Level::hard;
}

Hand deal(const DealSpec& spec, const std::vector<Hand>& avoid, std::mt19937_64& random) {
  const auto fits = [&](const CardHand& hand) {
    return hand.solutions >= spec.least_solutions && hand.cards.back() <= spec.highest_card &&
           is_of_level(hand, spec.level);
  };
  if (!spec.difficulty) return draw(fits, avoid, random);

  const auto distance = [&](const CardHand& hand) {
    return std::abs(hand.difficulty - *spec.difficulty);
  };
  std::vector<double> distances;
  for (const auto& hand : card_hands()) {
    if (fits(hand)) distances.push_back(distance(hand));
  }
  // More than a chat remembers having had.
  constexpr std::size_t nearest = 80;
  std::ranges::sort(distances);
  const double farthest = distances.at(std::min(nearest, distances.size()) - 1);
  return draw([&](const CardHand& hand) { return fits(hand) && distance(hand) <= farthest; }, avoid,
              random);
}

std::vector<Hand> deal_sheet(Level level, std::size_t count, std::uint64_t seed) {
  // The engine's output is fixed by the standard, and the distributions' output is not.
  std::mt19937_64 random(seed);
  std::map<std::uint64_t, Hand> shuffled;
  for (const auto& hand : card_hands()) {
    if (hand.solutions > 0 && is_of_level(hand, level)) shuffled.emplace(random(), hand.cards);
  }
  std::vector<Hand> hands;
  std::ranges::copy(shuffled | std::views::values | std::views::take(count),
                    std::back_inserter(hands));
  return hands;
}

std::optional<Hand> deal_for(int target, const DealSpec& spec, const std::vector<Hand>& avoid,
                             std::mt19937_64& random) {
  const auto in_deck = [&](const CardHand& hand) { return hand.cards.back() <= spec.highest_card; };
  // For most targets a few draws find one, which spares solving every hand.
  constexpr int quick_draws = 40;
  for (int tries = 0; tries < quick_draws; ++tries) {
    if (Hand hand = draw(in_deck, avoid, random); fits_target(hand, target, spec)) return hand;
  }
  const auto fits = [&](const CardHand& hand) {
    return in_deck(hand) && fits_target(hand.cards, target, spec);
  };
  Hand hand = draw(fits, avoid, random);
  return fits_target(hand, target, spec) ? std::optional(hand) : std::nullopt;
}

Hand deal_trap(int highest_card, bool powers, const std::vector<Hand>& avoid,
               std::mt19937_64& random) {
  static const auto saved_by_a_power = [] {
    std::set<Hand> saved;
    for (const auto& hand : card_hands()) {
      if (hand.solutions == 0 && !solver::solve({hand.cards, usual_target, true}).list.empty()) {
        saved.insert(hand.cards);
      }
    }
    return saved;
  }();
  const auto fits = [&](const CardHand& hand) {
    return hand.solutions == 0 && hand.cards.back() <= highest_card &&
           !(powers && saved_by_a_power.contains(hand.cards));
  };
  return draw(fits, avoid, random);
}

}  // namespace bot24::game
