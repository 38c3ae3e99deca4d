#include "bot/game/daily/daily_puzzle.hpp"

#include <algorithm>
#include <random>

#include "bot/game/daily/zone.hpp"
#include "bot/game/deck/deck.hpp"

namespace bot24::game {

DailyPuzzle kids_daily_puzzle(Date date) {
  static const auto hands = deal_sheet(Level::kids, card_hands().size(), 1);
  const auto turn = static_cast<std::size_t>(std::abs(number_of_daily(date)));
  return {.date = date, .hand = hands[turn % hands.size()], .series = Series::kids};
}

Hand choose_daily_hand(Date date, std::vector<Hand> taken) {
  // The kids' puzzle must not give this one away, in any zone.
  const auto overlap = max_date_lead + one_day;
  for (Date near = date - overlap; near <= date + overlap; near += one_day)
    taken.push_back(kids_daily_puzzle(near).hand);

  std::vector<const CardHand*> ranked;
  for (const auto& hand : card_hands()) {
    if (hand.solutions > 0) ranked.push_back(&hand);
  }
  std::ranges::stable_sort(ranked, {}, &CardHand::difficulty);

  // A band has 194 hands, and two years have at most 106 such weekdays.
  const std::size_t size = ranked.size() / days_in_week;
  const std::size_t start = size * (std::chrono::weekday{date}.iso_encoding() - 1);

  // The engine's output is fixed by the standard, so separate services tend to agree on a day.
  std::mt19937_64 random(date.time_since_epoch().count());
  const std::size_t offset = random() % size;
  for (std::size_t step = 0;; ++step) {
    // Only a band that a new rating has reshuffled could run out; it then borrows from the next.
    const std::size_t index = step < size ? (offset + step) % size : step;
    const Hand& hand = ranked[(start + index) % ranked.size()]->cards;
    if (std::ranges::find(taken, hand) == taken.end()) return hand;
  }
}

}  // namespace bot24::game
