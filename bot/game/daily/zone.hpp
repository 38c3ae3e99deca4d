#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "bot/game/basics.hpp"

namespace bot24::game {

/// No zone's date is further ahead of another's.
inline constexpr std::chrono::days max_date_lead{2};

/// The name to store and show, such as `Asia/Shanghai` or `UTC+8`, for an IANA name in any case,
/// a bare city (`new york`) or an offset (`GMT-3:30`, `+08:00`).
std::optional<std::string> canonical_zone(std::string_view typed);

/// A zone that is no longer known counts as UTC, here and below.
Date local_date(Instant instant, const std::string& zone);

/// A time that the clocks skip gives the moment of the change; a repeated one, its first coming.
Instant local_instant(Date date, std::chrono::minutes time_of_day, const std::string& zone);

inline Date monday_of(Date date) {
  return date - (std::chrono::weekday{date} - std::chrono::Monday);
}

/// Days of the week, a bit for each from Monday's lowest. It is stored.
using Weekdays = unsigned;
inline constexpr unsigned days_in_week = 7;
inline constexpr Weekdays every_day = 0b1111111;
inline constexpr Weekdays workdays = 0b0011111;
inline constexpr Weekdays weekend = every_day & ~workdays;

/// Monday is 1.
constexpr Weekdays weekday_numbered(unsigned day) { return 1U << (day - 1); }
inline Weekdays weekday_of(Date date) {
  return weekday_numbered(std::chrono::weekday{date}.iso_encoding());
}

/// As `2026-12-25`.
std::string iso_date(Date date);
std::optional<Date> parse_iso_date(std::string_view text);

/// As `08:30`.
std::string iso_time(std::chrono::minutes time_of_day);

}  // namespace bot24::game
