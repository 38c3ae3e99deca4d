#include <algorithm>
#include <filesystem>
#include <set>

#include "bot24/solver.hpp"
#include "tests/solver/card_hands.hpp"
#include "tests/support/catch.hpp"
#include "tests/tools/difficulty/ranking.hpp"

namespace bot24::solver {
namespace {

double rating(const std::vector<int>& numbers) { return difficulty({numbers}).value(); }

TEST_CASE("only four numbers that make 24 without powers have a rating") {
  CHECK_FALSE(difficulty({{1, 1, 1, 1}}));
  CHECK_FALSE(difficulty({{1, 1, 2, 5}, 24, true}));
  CHECK_FALSE(difficulty({{1, 2, 3, 4}, 10}));
  CHECK_FALSE(difficulty({{2, 3, 4}}));
  CHECK_FALSE(difficulty({{-4, -6, 1, 1}}));
  CHECK(difficulty({{1, 2, 3, 4}, 24, true}) == rating({1, 2, 3, 4}));
}

TEST_CASE("famous hands are at the ends of the scale") {
  CHECK(rating({1, 1, 4, 6}) < 0.05);
  CHECK(rating({3, 3, 8, 8}) > 0.95);
  CHECK(rating({1, 4, 5, 6}) > 0.95);
}

TEST_CASE("numbers beyond the cards are rated sensibly") {
  CHECK(rating({0, 0, 4, 6}) < 0.1);
  CHECK(rating({4, 6, 9999, 9999}) < 0.33);
  CHECK(rating({137, 251, 419, 783}) > rating({1, 3, 7, 13}));
  CHECK(rating({137, 251, 419, 783}) <= 1);
}

TEST_CASE("ratings spread evenly over the card hands, with few ties") {
  std::vector<double> ratings;
  for (const auto& hand : test::card_hands()) {
    if (const auto value = difficulty({hand})) ratings.push_back(*value);
  }
  REQUIRE(ratings.size() == 1362);
  const auto places = test::percentiles(ratings);
  double worst = 0;
  for (std::size_t i = 0; i < ratings.size(); ++i) {
    worst = std::max(worst, std::abs(ratings[i] - places[i]));
  }
  CHECK(worst < 0.02);
  CHECK(std::set(ratings.begin(), ratings.end()).size() > 1300);
}

TEST_CASE("ratings follow the ranking of the players of 4nums.com") {
  const std::string path = "../shared/data/human-difficulty.csv";
  if (!std::filesystem::exists(path)) {
    WARN("skipped: " << path << " is absent");
    return;
  }
  std::vector<double> ratings;
  std::vector<double> ranks;
  for (const auto& hand : test::read_ranking(path)) {
    ratings.push_back(rating(hand.numbers));
    ranks.push_back(hand.rank);
  }
  CHECK(test::spearman(ratings, ranks) > 0.88);
}

}  // namespace
}  // namespace bot24::solver
