#pragma once

#include "bot/game/daily/zone.hpp"

namespace bot24::game {

/// What a ranking covers. The numbers are stored.
enum class Period { all_time = 0, week = 1, day = 2, month = 3 };

inline Date first_date_of(Period period, Date today) {
  if (period == Period::week) return monday_of(today);
  if (period != Period::month) return today;
  const std::chrono::year_month_day date{today};
  return date.year() / date.month() / 1;
}

}  // namespace bot24::game
