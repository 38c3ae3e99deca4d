#include "bot/game/rounds/diary_entry.hpp"

#include <algorithm>

namespace bot24::game {
namespace {

/// The hand as it would come back for review. Empty for another target's, or the player's own.
Hand hand_to_review(const Round& round) {
  const bool was_dealt = round.is_review || !round.own_hand;
  return was_dealt && round.puzzle.target == usual_target ? round.puzzle.numbers : Hand{};
}

bool is_missed(const Practice& practice, const Hand& hand) {
  return std::ranges::count(practice.missed, hand, &MissedHand::hand) > 0;
}

}  // namespace

outcome::Practised enter_solved(GameContext& context, const Right& right) {
  const Round& round = *context.state.round;
  const Hand hand = hand_to_review(round);
  const Date today = context.today;
  Practice& practice = context.actor->record.practice;
  outcome::Practised told;
  const Learning learning = note_solved(practice, right.expression, round.work.hints, today);
  if (is_childs(context.state, context.venue)) told.learning = learning;
  // The last hint leaves little to find.
  if (round.work.hints == hint_count) {
    note_miss(practice, hand, today);
    if (is_missed(practice, hand)) told.returns_in = one_day;
  } else if (is_missed(practice, hand)) {
    const auto next = note_review(practice, hand, today);
    if (next) told.returns_in = *next - today;
    told.is_done_with = !next;
  }
  return told;
}

outcome::Practised enter_given_up(GameContext& context) {
  const Hand hand = hand_to_review(*context.state.round);
  Practice& practice = context.actor->record.practice;
  note_given_up(practice, hand, context.today);
  return {.returns_in = is_missed(practice, hand) ? std::optional(one_day) : std::nullopt};
}

std::vector<MissedHand> missed_hands(const GameContext& context, const Player& record) {
  auto missed = record.practice.missed;
  for (const DailyPuzzle& daily : context.current_dailies()) {
    if (!entry_on(record.daily, daily).forfeited)
      std::erase_if(missed, [&](const MissedHand& one) { return one.hand == daily.hand; });
  }
  return missed;
}

}  // namespace bot24::game
