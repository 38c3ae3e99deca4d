#include <algorithm>
#include <map>

#include "bot/game/coach/coach.hpp"
#include "bot/game/daily/zone.hpp"
#include "bot/game/practice/practice.hpp"

namespace bot24::game {
namespace {

/// The first to be added goes first, so that a wrong clock costs one day and not the week.
DayTally& tally_for(Practice& practice, Date today) {
  auto& days = practice.days;
  const auto found = std::ranges::find(days, today, &DayTally::date);
  if (found != days.end()) return *found;
  if (days.size() > days_in_week) days.erase(days.begin());
  return days.emplace_back(DayTally{today});
}

/// True if that is what it took to learn the method.
bool count_use(Practice& practice, Method method) {
  auto tally = std::ranges::find(practice.methods, method, &MethodTally::method);
  if (tally == practice.methods.end()) tally = practice.methods.insert(tally, {method});
  if (tally->solved >= hands_to_learn) return false;
  return ++tally->solved == hands_to_learn;
}

}  // namespace

Learning note_solved(Practice& practice, const std::optional<solver::Expression>& answer, int hints,
                     Date today) {
  DayTally& day = tally_for(practice, today);
  if (hints == 0) ++day.unaided;
  Learning learning{++day.solved};
  if (answer && hints < hint_count) {
    const Method method = lesson_of(*answer).method;
    if (count_use(practice, method)) learning.newly_learnt = method;
  }
  return learning;
}

void note_given_up(Practice& practice, const Hand& hand, Date today) {
  ++tally_for(practice, today).given_up;
  note_miss(practice, hand, today);
}

std::vector<Method> methods_learnt(const Practice& practice) {
  std::vector<Method> learnt;
  for (const auto& [method, solved] : practice.methods) {
    if (solved >= hands_to_learn) learnt.push_back(method);
  }
  std::ranges::sort(learnt);
  return learnt;
}

std::vector<DayTally> week_of(const Practice& practice, Date today) {
  std::vector<DayTally> week;
  for (Date date = today - std::chrono::weeks{1} + one_day; date <= today; date += one_day) {
    const auto found = std::ranges::find(practice.days, date, &DayTally::date);
    week.push_back(found != practice.days.end() ? *found : DayTally{date});
  }
  return week;
}

std::optional<Method> commonest(const std::map<Method, int>& counts) {
  const auto most = std::ranges::max_element(counts, {}, [](const auto& of) { return of.second; });
  return most == counts.end() ? std::nullopt : std::optional(most->first);
}

std::optional<Method> method_most_needed(const Practice& practice) {
  std::map<Method, int> hands;
  for (const MissedHand& missed : practice.missed) ++hands[method_of({missed.hand})];
  return commonest(hands);
}

}  // namespace bot24::game
