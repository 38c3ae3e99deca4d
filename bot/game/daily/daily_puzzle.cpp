#include "bot/game/daily/daily_puzzle.hpp"

#include <algorithm>
#include <random>

#include "bot/game/deck/deck.hpp"

namespace bot24::game {

Hand choose_daily_hand(Date date, const std::vector<Hand>& taken) {
  std::vector<const CardHand*> ranked;
  for (const auto& hand : card_hands()) {
    if (hand.solutions > 0) ranked.push_back(&hand);
  }
  std::ranges::stable_sort(ranked, {}, &CardHand::difficulty);

  // A band has 194 hands, and two years have at most 106 such weekdays.
  constexpr std::size_t weekdays = 7;
  const std::size_t size = ranked.size() / weekdays;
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
