#pragma once

#include "bot/game/daily/zone.hpp"

namespace bot24::game {

/// What a ranking covers. In a group, `all_time` is the whole of this season. Their order is
/// stored.
BOOST_DEFINE_ENUM_CLASS(Period, all_time, week, today, month, last_season)

/// The epoch, for a period that the calendar does not bound.
inline Date first_date_of(Period period, Date today) {
  if (period == Period::today) return today;
  if (period == Period::week) return monday_of(today);
  if (period != Period::month) return {};
  const std::chrono::year_month_day date{today};
  return date.year() / date.month() / 1;
}

}  // namespace bot24::game
