#include "bot/game/hands_in_play.hpp"

#include <algorithm>

#include "bot/game/daily/daily.hpp"
#include "bot/game/daily/zone.hpp"

namespace bot24::game {
namespace {

bool gives_away(const Puzzle& asked, const Puzzle& in_play) {
  // A sign is soon taken out of a solution.
  const Hand sizes = without_signs(asked.numbers);
  if (sizes == in_play.numbers) return asked.target == in_play.target;
  return std::ranges::includes(sizes, in_play.numbers);
}

}  // namespace

bool HandsInPlay::round_is_given_away_by(const Puzzle& asked) const {
  return round && gives_away(asked, *round);
}

const EndedRound* HandsInPlay::ended_given_away_by(const Puzzle& asked) const {
  const auto ended = std::ranges::find_if(just_ended, [&](const EndedRound& won) {
    return won.takes_runners_up && gives_away(asked, won.puzzle);
  });
  return ended == just_ended.end() ? nullptr : &*ended;
}

const DailySheet* HandsInPlay::daily_given_away_by(const Puzzle& asked) const {
  const auto sheet = std::ranges::find_if(
      daily, [&](const DailySheet& open) { return gives_away(asked, {open.hand}); });
  return sheet == daily.end() ? nullptr : &*sheet;
}

HandsInPlay hands_in_play(const ChatState& state, const Rules& rules, Instant now) {
  HandsInPlay hands;
  if (state.round) hands.round = state.round->puzzle;
  if (state.last_round) {
    hands.has_just_played = now - state.last_round->at <= std::chrono::minutes{1};
    auto& ended = hands.just_ended = {*state.last_round};
    ended.insert(ended.end(), state.earlier_rounds.rbegin(), state.earlier_rounds.rend());
    std::erase_if(ended, [&](const EndedRound& round) {
      return now - round.at > (round.unseen ? Duration{one_day} : late_window);
    });
  }
  if (!state.daily.empty()) {
    hands.daily = open_sheets(state, local_date(now, zone_of(state, rules)));
    std::ranges::sort(hands.daily, std::greater{}, &DailySheet::date);
  }
  if (const auto* old = old_daily_in_hand(state)) hands.old_daily = old->hand;
  return hands;
}

}  // namespace bot24::game
