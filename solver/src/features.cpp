#include "features.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "grower.hpp"
#include "plain_search.hpp"

namespace bot24::solver {
namespace {

constexpr std::size_t rated_count = 4;
constexpr int rated_target = 24;

/// One step of a tree, as a player meets it.
struct Move {
  const Tree& left;
  Operator op;
  const Tree& right;
  Worth result;

  bool subtracts() const { return op == Operator::subtract; }
  bool sums() const { return op == Operator::add || subtracts(); }
  bool multiplies() const { return op == Operator::multiply; }
  bool divides() const { return op == Operator::divide; }

  /// Adds 0, or scales by 1.
  bool idle() const {
    const int neutral = sums() ? 0 : 1;
    return right.worth.is(neutral) || (left.worth.is(neutral) && !divides());
  }
  bool arrives() const { return !idle() && result.is(rated_target); }
  bool on_the_way() const { return !idle() && !result.is(rated_target); }

  bool two_cards() const { return left.is_number() && right.is_number(); }
  bool two_pairs() const { return !left.is_number() && !right.is_number(); }
  bool twins() const { return left.worth.value == right.worth.value; }
  bool twin_cards() const { return two_cards() && twins(); }
  bool follows_product() const {
    return left.op == Operator::multiply || right.op == Operator::multiply;
  }
  /// Grows with the result to keep in mind, and with operands that are both beyond a card.
  double bulk() const {
    const double smaller = std::min(left.worth.value, right.worth.value);
    const double beyond = twins() ? 0 : std::log(std::max(1.0, smaller / highest_card));
    return (on_the_way() ? std::log1p(result.value) : 0) + beyond;
  }
};

/// In rising order.
using Cards = std::array<int, rated_count>;

bool is_factor(Worth worth) {
  return worth.whole && worth.value > 1 && std::fmod(rated_target, worth.value) == 0;
}

double different_cards(const Cards& cards) {
  return 1 + (cards[0] != cards[1]) + (cards[1] != cards[2]) + (cards[2] != cards[3]);
}

double neutral_cards(const Cards& cards) {
  return static_cast<double>(std::ranges::upper_bound(cards, 1) - cards.begin());
}

double size_of_cards(const Cards& cards) {
  double size = 0;
  for (const int card : cards) size += std::log1p(std::min(card, highest_card));
  return size;
}

template <class Subject>
struct Feature {
  std::string_view name;
  double (*measure)(const Subject&);
};

constexpr auto move_features = std::to_array<Feature<Move>>({
    {"subtraction on the way",
     [](const Move& m) -> double { return m.on_the_way() && m.subtracts(); }},
    {"product on the way",
     [](const Move& m) -> double { return m.on_the_way() && m.multiplies(); }},
    {"division on the way", [](const Move& m) -> double { return m.on_the_way() && m.divides(); }},
    {"division with a longer part",
     [](const Move& m) -> double { return m.on_the_way() && m.divides() && !m.two_cards(); }},
    {"sum after a product",
     [](const Move& m) -> double { return m.on_the_way() && m.sums() && m.follows_product(); }},
    {"idle step", [](const Move& m) -> double { return m.idle(); }},
    {"idle division", [](const Move& m) -> double { return m.idle() && m.divides(); }},
    {"24 by subtraction", [](const Move& m) -> double { return m.arrives() && m.subtracts(); }},
    {"24 by division", [](const Move& m) -> double { return m.arrives() && m.divides(); }},
    {"24 by a product", [](const Move& m) -> double { return m.arrives() && m.multiplies(); }},
    {"24 as 12 + 12", [](const Move& m) -> double { return m.arrives() && m.sums() && m.twins(); }},
    {"24 from two cards", [](const Move& m) -> double { return m.arrives() && m.two_cards(); }},
    {"two pairs", [](const Move& m) -> double { return m.two_pairs(); }},
    {"product of two pairs",
     [](const Move& m) -> double { return m.two_pairs() && m.multiplies(); }},
    {"longer part taken away",
     [](const Move& m) -> double { return m.subtracts() && !m.right.is_number() && !m.idle(); }},
    {"twin cards cancel",
     [](const Move& m) -> double { return m.twin_cards() && (m.subtracts() || m.divides()); }},
    {"twin cards", [](const Move& m) -> double { return m.twin_cards(); }},
    {"fraction", [](const Move& m) -> double { return !m.result.whole; }},
    {"makes 0", [](const Move& m) -> double { return m.result.is(0); }},
    {"makes 1", [](const Move& m) -> double { return m.result.is(1) && !m.idle(); }},
    {"makes a factor of 24",
     [](const Move& m) -> double { return m.on_the_way() && is_factor(m.result); }},
    {"size of the numbers", [](const Move& m) { return m.bulk(); }},
});

// These count against every tree alike: they set how many wrong ways there are to try.
constexpr auto hand_features = std::to_array<Feature<Cards>>({
    {"different cards", different_cards},
    {"cards worth 0 or 1", neutral_cards},
    {"size of the cards", size_of_cards},
});
static_assert(move_features.size() + hand_features.size() == feature_count);

void add_moves(const Tree& tree, Features& sums) {
  if (tree.is_number()) return;
  const Move move{*tree.left, tree.op, *tree.right, tree.worth};
  for (std::size_t i = 0; i < move_features.size(); ++i) sums[i] += move_features[i].measure(move);
  add_moves(*tree.left, sums);
  add_moves(*tree.right, sums);
}

}  // namespace

std::array<std::string_view, feature_count> feature_names() {
  std::array<std::string_view, feature_count> names;
  const auto rest = std::ranges::transform(move_features, names.begin(), &Feature<Move>::name).out;
  std::ranges::transform(hand_features, rest, &Feature<Cards>::name);
  return names;
}

std::vector<Features> measure_trees(const Puzzle& puzzle) {
  if (find_fault(puzzle) || puzzle.numbers.size() != rated_count || puzzle.target != rated_target) {
    return {};
  }
  Cards cards{};
  std::ranges::partial_sort_copy(puzzle.numbers, cards);
  if (cards.front() < 0) return {};
  Features of_hand{};
  for (std::size_t i = 0; i < hand_features.size(); ++i) {
    of_hand[move_features.size() + i] = hand_features[i].measure(cards);
  }

  Arena arena;
  const Hand hand{Numbers(cards)};
  PlainSearch search(hand, false, arena);
  Trees trees(&arena);
  if (Node* const root = search.find(hand.all(), rated_target))
    Grower(hand, {.merges = false}, arena).grow(*root, trees);
  std::vector<Features> measured(trees.size(), of_hand);
  for (std::size_t i = 0; i < trees.size(); ++i) add_moves(*trees[i], measured[i]);
  return measured;
}

double effort(const Features& tree, const Features& weights) {
  return std::inner_product(tree.begin(), tree.end(), weights.begin(), 0.0);
}

double effort(std::span<const Features> trees, const Features& weights) {
  double chance = 0;
  for (const Features& tree : trees) chance += std::exp(-effort(tree, weights));
  return -std::log(chance);
}

}  // namespace bot24::solver
