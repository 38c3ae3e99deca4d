#pragma once

#include "bot/game/daily/zone.hpp"

namespace bot24::game {

/// What a ranking covers. In a group, `all_time` is the whole of this season. The numbers are
/// stored.
enum class Period { all_time = 0, week = 1, day = 2, month = 3, last_season = 4 };

/// The epoch, for a period that the calendar does not bound.
inline Date first_date_of(Period period, Date today) {
  if (period == Period::day) return today;
  if (period == Period::week) return monday_of(today);
  if (period != Period::month) return {};
  const std::chrono::year_month_day date{today};
  return date.year() / date.month() / 1;
}

}  // namespace bot24::game
