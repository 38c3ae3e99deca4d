#include <algorithm>
#include <array>

#include "bot/game/deck/deck.hpp"
#include "bot/game/practice/practice.hpp"

namespace bot24::game {
namespace {

/// Between returns, which so fall 1, 3 and 7 days after the miss.
constexpr std::array gaps{one_day, 2 * one_day, 4 * one_day};

}  // namespace

void note_miss(Practice& practice, const Hand& hand, Date today) {
  if (!is_solvable_card_hand(hand)) return;
  auto& missed = practice.missed;
  std::erase_if(missed, [&](const MissedHand& other) { return other.hand == hand; });
  missed.push_back({hand, today + gaps.front()});
  if (missed.size() > max_missed_hands) missed.erase(missed.begin());
}

bool can_be_reviewed(const MissedHand& missed, Date today, bool is_for_kids) {
  return missed.solved_on != today && (!is_for_kids || suits_kids(missed.hand));
}

std::optional<Date> note_review(Practice& practice, const Hand& hand, Date today) {
  const auto missed = std::ranges::find(practice.missed, hand, &MissedHand::hand);
  if (missed == practice.missed.end()) return std::nullopt;
  missed->solved_on = today;
  // Solving it while its solution is fresh in mind shows little.
  if (!missed->is_due(today)) return missed->due;
  const auto returns = static_cast<std::size_t>(++missed->returns);
  if (returns < gaps.size()) return missed->due = today + gaps[returns];
  practice.missed.erase(missed);
  return std::nullopt;
}

}  // namespace bot24::game
