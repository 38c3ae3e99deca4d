#include "bot/game/deck.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "bot/game/clue.hpp"

namespace bot24::game {
namespace {

constexpr int king = 13;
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
  // The first solution is the one that a round shows.
  hand.needs_fraction = needs_fraction(solutions.front());
  hand.suits_kids = cards.back() <= kids_highest_card &&
                    hand.difficulty <= kids_highest_difficulty && is_childs_play(solutions.front());
  return hand;
}

bool is_of_level(const CardHand& hand, Level level) {
  switch (level) {
    case Level::any: return true;
    case Level::kids: return hand.suits_kids;
    case Level::easy: return !hand.needs_fraction && level_of(hand.difficulty) == level;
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
  if (first_avoided != nullptr && std::ranges::max(weights) == 0) return *first_avoided;
  return hands[std::discrete_distribution<std::size_t>(weights.begin(), weights.end())(random)]
      .cards;
}

}  // namespace

const std::vector<CardHand>& card_hands() {
  static const auto hands = [] {
    std::vector<CardHand> all;
    for (int a = 1; a <= king; ++a)
      for (int b = a; b <= king; ++b)
        for (int c = b; c <= king; ++c)
          for (int d = c; d <= king; ++d) all.push_back(study({a, b, c, d}));
    return all;
  }();
  return hands;
}

Level level_of(double difficulty) {
  if (difficulty < 1.0 / 3) return Level::easy;
  return difficulty < 2.0 / 3 ? Level::medium : Level::hard;
}

Hand deal(const Wish& wish, const std::vector<Hand>& avoid, std::mt19937_64& random) {
  const auto fits = [&](const CardHand& hand) {
    return hand.solutions >= wish.least_solutions && hand.cards.back() <= wish.highest_card &&
           is_of_level(hand, wish.level);
  };
  return draw(fits, avoid, random);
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
