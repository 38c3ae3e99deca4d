#include "bot/game/hands_in_play.hpp"

#include <algorithm>

#include "bot/game/daily/zone.hpp"

namespace bot24::game {

bool gives_away(const Puzzle& asked, const Puzzle& in_play) {
  // A sign is soon taken out of a solution.
  const Hand sizes = without_signs(asked.numbers);
  if (sizes == in_play.numbers) return asked.target == in_play.target || asked.target == any_target;
  return std::ranges::includes(sizes, in_play.numbers);
}

bool gives_away(const Exercise& asked, const Puzzle& in_play) {
  return std::ranges::any_of(asked.puzzles_shown(),
                             [&](const Puzzle& shown) { return gives_away(shown, in_play); });
}

HandsInPlay hands_in_play(const ChatState& state, const std::string& zone, Instant now) {
  HandsInPlay hands;
  if (state.last_round) {
    hands.has_just_played = now - state.last_round->at <= std::chrono::minutes{1};
    auto& ended = hands.just_ended = {*state.last_round};
    ended.insert(ended.end(), state.earlier_rounds.rbegin(), state.earlier_rounds.rend());
    std::erase_if(ended, [&](const EndedRound& round) {
      return now - round.at > (round.unseen ? Duration{one_day} : late_window);
    });
  }
  const Date today = state.daily.empty() ? Date{} : local_date(now, zone);
  for (const DailySheet& sheet : state.daily) {
    // A date ahead was today until the chat moved west.
    const bool is_current = sheet.date >= today - one_day && sheet.date <= today + 2 * one_day;
    if (is_current && sheet.shown && !sheet.solution_shown) hands.daily.push_back(sheet);
  }
  std::ranges::sort(hands.daily, std::greater{}, &DailySheet::date);
  for (const DailySheet& old : state.old_dailies) {
    if (state.last_dealt == Puzzle{old.hand}) hands.old_daily = old;
  }
  return hands;
}

}  // namespace bot24::game
