#include "bot/site/api/dealing.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <limits>

#include "bot/site/api/solving.hpp"

namespace bot24::site::api {

Deal read_deal(const Parameters& parameters, std::int64_t max_count) {
  refuse_unknown(parameters, {}, {"count", "seed", "level", "target", "numbers", "countdown"});
  const bool countdown = flag_in(parameters, "countdown", false);
  const auto numbers = whole_in(parameters, "numbers", solver::min_numbers, solver::max_numbers);
  const game::DealOrder order{.level = level_in(parameters).value_or(game::Level::any),
                              .numbers = static_cast<std::size_t>(numbers.value_or(
                                  countdown ? solver::max_numbers : game::cards_in_hand)),
                              .target = target_in(parameters),
                              .countdown = countdown};
  if (order.level != game::Level::any && (countdown || order.numbers != game::cards_in_hand))
    throw std::invalid_argument("only hands of four cards have a level");
  const auto seed = whole_in(parameters, "seed", 0, std::numeric_limits<std::int64_t>::max());
  return {order, seed ? static_cast<std::uint64_t>(*seed) : std::random_device{}(),
          whole_in(parameters, "count", 1, max_count).value_or(1)};
}

std::string dealt_json(const game::Puzzle& puzzle, const game::DealOrder& order) {
  return fmt::format(R"({{"numbers":[{}],"target":{},"difficulty":{}{}}})",
                     fmt::join(puzzle.numbers, ","), puzzle.target,
                     difficulty_json(order.countdown ? std::nullopt : solver::difficulty(puzzle)),
                     order.countdown ? R"(,"countdown":true)" : "");
}

std::vector<std::string> serve_deal(const Parameters& parameters) {
  const auto [order, seed, count] = read_deal(parameters, max_served_count);
  if (order.numbers > game::cards_in_hand && order.target > max_served_target) {
    throw std::invalid_argument(fmt::format(
        "with five or six numbers, only bot24 deal takes a target above {}", max_served_target));
  }
  game::Dealer dealer(order, seed);
  std::vector<std::string> hands;
  for (std::optional<game::Puzzle> puzzle; std::ssize(hands) < count && (puzzle = dealer.next());)
    hands.push_back(dealt_json(*puzzle, order));
  if (hands.empty()) throw std::invalid_argument("no such hand can make that target");
  return hands;
}

}  // namespace bot24::site::api
