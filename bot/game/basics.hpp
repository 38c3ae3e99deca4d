#pragma once

#include <bot24/solver.hpp>

#include <algorithm>
#include <boost/describe.hpp>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

namespace bot24::game {

// Described structs are equal if their described fields are.
using boost::describe::operators::operator==;

using solver::Fraction;
using solver::Puzzle;

/// Numbers in rising order, so that equal hands compare equal.
using Hand = std::vector<int>;

inline Hand without_signs(Hand hand) {
  for (int& number : hand) number = std::abs(number);
  std::ranges::sort(hand);
  return hand;
}

inline double to_double(const Fraction& number) {
  return static_cast<double>(number.numerator()) / static_cast<double>(number.denominator());
}

using Duration = std::chrono::milliseconds;
using Instant = std::chrono::sys_time<Duration>;
using Date = std::chrono::sys_days;

inline std::int64_t unix_seconds(Instant instant) {
  return std::chrono::floor<std::chrono::seconds>(instant).time_since_epoch().count();
}

/// False for a time in the future, which was noted under a wrong clock.
inline bool is_recent(Instant then, Instant now, Duration span) {
  return then <= now && now - then <= span;
}

inline constexpr int usual_target = 24;
inline constexpr std::size_t cards_in_hand = 4;
inline constexpr int king = solver::highest_card;
inline constexpr std::chrono::days one_day{1};

/// The name that an enumerator is declared by.
template <class Enum>
std::string name_of(Enum value) {
  return boost::describe::enum_to_string(value, "");
}

BOOST_DEFINE_ENUM_CLASS(Level, any, kids, easy, medium, hard, expert)

/// Each date has one daily puzzle of each. Only the main one is ranked.
BOOST_DEFINE_ENUM_CLASS(Series, main, kids)

/// What the bot answers in a group, from most to least.
BOOST_DEFINE_ENUM_CLASS(Listen, all, commands, off)

/// `unknown` where the platform cannot tell.
enum class Role { unknown, member, admin };

BOOST_DEFINE_ENUM_CLASS(NameRefusal, taken, blocked, hidden, blank)

/// Where a conversation takes place.
struct Chat {
  std::string platform;
  std::string id;
  bool group = false;
  /// A forum's topic. All topics of a chat share one game.
  std::string thread;

  bool operator==(const Chat&) const = default;
};

/// How far the bot can speak first on a platform.
enum class Reach {
  never,
  /// It may be refused, as on WeChat.
  sometimes,
  always,
};

}  // namespace bot24::game
