#include "bot/game/daily/zone.hpp"

#include <cctz/civil_time.h>
#include <cctz/time_zone.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string.hpp>
#include <cctype>
#include <cstdlib>
#include <filesystem>
#include <map>

namespace bot24::game {
namespace {

using std::chrono::hours;
using std::chrono::minutes;

constexpr minutes lowest_offset = hours{-12};
constexpr minutes highest_offset = hours{14};
constexpr cctz::civil_day epoch{1970, 1, 1};

/// The folders whose zones are named after cities.
constexpr std::array<std::string_view, 8> regions{"Africa/",    "America/", "Asia/",   "Atlantic/",
                                                  "Australia/", "Europe/",  "Indian/", "Pacific/"};

/// What stays the same however a name is typed.
std::string search_key(std::string_view name) {
  std::string key;
  for (const unsigned char letter : name) {
    if (letter != ' ' && letter != '_') key += static_cast<char>(std::tolower(letter));
  }
  return key;
}

/// Where cctz looks too.
std::filesystem::path zone_folder() {
  const char* chosen = std::getenv("TZDIR");  // NOLINT(concurrency-mt-unsafe): nothing sets it
  return chosen != nullptr && *chosen != '\0' ? chosen : "/usr/share/zoneinfo";
}

std::map<std::string, std::string> list_zones() {
  const auto folder = zone_folder();
  std::map<std::string, std::string> zones;
  std::error_code error;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, error)) {
    const std::string name = entry.path().lexically_relative(folder).generic_string();
    // Indexes and the `posix` and `right` copies start with a small letter.
    if (std::isupper(static_cast<unsigned char>(name.front())) == 0) continue;
    if (!entry.is_regular_file(error)) continue;
    zones.emplace(search_key(name), name);
    if (std::ranges::any_of(regions, [&](auto region) { return name.starts_with(region); })) {
      zones[search_key(entry.path().filename().string())] = name;
    }
  }
  return zones;
}

/// Only a listed name reaches cctz, which would open any path.
const std::string* listed_name(const std::string& key) {
  static const auto zones = list_zones();
  const auto zone = zones.find(key);
  return zone == zones.end() ? nullptr : &zone->second;
}

std::optional<int> parse_digits(std::string_view digits) {
  if (digits.empty() || digits.size() > 4 || !boost::all(digits, boost::is_digit())) return {};
  return std::stoi(std::string(digits));
}

/// `8`, `3:30`, `0530` or `5.5`.
std::optional<minutes> parse_span(std::string_view text) {
  std::string_view minute_digits = "00";
  if (text.ends_with(".5")) {
    minute_digits = "30";
    text.remove_suffix(2);
  } else if (text.size() > 2) {
    minute_digits = text.substr(text.size() - 2);
    text.remove_suffix(text[text.size() - 3] == ':' ? 3 : 2);
  }
  const auto hour = parse_digits(text);
  const auto minute = parse_digits(minute_digits);
  if (!hour || !minute || *minute >= 60) return std::nullopt;
  return hours{*hour} + minutes{*minute};
}

std::optional<minutes> parse_offset(std::string_view key) {
  if (key.starts_with("utc") || key.starts_with("gmt")) {
    key.remove_prefix(3);
    if (key.empty()) return minutes{0};
  }
  if (!key.starts_with('+') && !key.starts_with('-')) return std::nullopt;
  const auto span = parse_span(key.substr(1));
  if (!span) return std::nullopt;
  const minutes offset = key.front() == '-' ? -*span : *span;
  if (offset < lowest_offset || offset > highest_offset) return std::nullopt;
  return offset;
}

std::string offset_name(minutes offset) {
  if (offset == minutes{0}) return "UTC";
  const auto span = std::chrono::abs(offset).count();
  std::string name = fmt::format("UTC{}{}", offset < minutes{0} ? '-' : '+', span / 60);
  if (span % 60 != 0) name += fmt::format(":{:02}", span % 60);
  return name;
}

std::optional<cctz::time_zone> load_zone(std::string_view typed) {
  const std::string key = search_key(typed);
  if (const auto offset = parse_offset(key)) return cctz::fixed_time_zone(*offset);
  const std::string* name = listed_name(key);
  cctz::time_zone zone;
  if (name == nullptr || !cctz::load_time_zone(*name, &zone)) return std::nullopt;
  return zone;
}

cctz::time_zone zone_or_utc(std::string_view name) {
  return load_zone(name).value_or(cctz::utc_time_zone());
}

}  // namespace

std::optional<std::string> canonical_zone(std::string_view typed) {
  if (const auto offset = parse_offset(search_key(typed))) return offset_name(*offset);
  const auto zone = load_zone(typed);
  return zone ? std::optional(zone->name()) : std::nullopt;
}

Date local_date(Instant instant, const std::string& zone) {
  const cctz::civil_day day{
      cctz::convert(std::chrono::floor<std::chrono::seconds>(instant), zone_or_utc(zone))};
  return Date{std::chrono::days{day - epoch}};
}

Instant local_instant(Date date, minutes time_of_day, const std::string& zone) {
  const cctz::civil_minute midnight{epoch + date.time_since_epoch().count()};
  return cctz::convert(midnight + time_of_day.count(), zone_or_utc(zone));
}

std::string iso_date(Date date) {
  const cctz::civil_day day = epoch + date.time_since_epoch().count();
  return fmt::format("{:04}-{:02}-{:02}", day.year(), day.month(), day.day());
}

std::optional<Date> parse_iso_date(std::string_view text) {
  if (text.size() != 10 || text[4] != '-' || text[7] != '-') return std::nullopt;
  const auto year = parse_digits(text.substr(0, 4));
  const auto month = parse_digits(text.substr(5, 2));
  const auto day = parse_digits(text.substr(8, 2));
  if (!year || !month || !day) return std::nullopt;
  const auto date = std::chrono::year{*year} / *month / *day;
  return date.ok() ? std::optional(Date{date}) : std::nullopt;
}

std::string iso_time(std::chrono::minutes time_of_day) {
  return fmt::format("{:02}:{:02}", time_of_day.count() / 60, time_of_day.count() % 60);
}

}  // namespace bot24::game
