#include <iostream>

#include "bot/cli/hands.hpp"
#include "bot/cli/progress.hpp"
#include "bot/site/api/dealing.hpp"
#include "bot/wording/notation.hpp"

namespace bot24::cli {
namespace {

constexpr std::int64_t max_count = 100'000'000;

int deal_hands(const HandArguments& arguments) {
  const auto [order, seed, count] = site::api::read_deal(parameters_of(arguments), max_count);
  game::Dealer dealer(order, seed);
  Progress progress;
  for (std::int64_t dealt = 0; dealt < count; ++dealt) {
    const auto puzzle = dealer.next();
    if (!puzzle) {
      progress.clear();
      std::cerr << "bot24: there are no more such hands: " << dealt << " in all\n";
      return exit_failed;
    }
    std::cout << (arguments.json ? site::api::dealt_json(*puzzle, order)
                                 : wording::typed(*puzzle) + (order.countdown ? " countdown" : ""))
              << '\n';
    progress.show(dealt + 1);
  }
  return exit_ok;
}

}  // namespace

int deal(const HandArguments& arguments) { return with_streams(arguments, deal_hands); }

}  // namespace bot24::cli
