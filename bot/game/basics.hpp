#pragma once

#include <bot24/solver.hpp>

#include <chrono>
#include <vector>

namespace bot24::game {

using solver::Fraction;
using solver::Puzzle;

/// Numbers in rising order, so that equal hands compare equal.
using Hand = std::vector<int>;

using Duration = std::chrono::milliseconds;
using Instant = std::chrono::sys_time<Duration>;
using Date = std::chrono::sys_days;

inline constexpr int usual_target = 24;
inline constexpr std::chrono::days one_day{1};

enum class Level { any, kids, easy, medium, hard };

/// What the bot answers in a group.
enum class Listen { all, commands, off };

/// `unknown` where the platform cannot tell.
enum class Role { unknown, member, admin };

/// How far the bot can speak first on a platform.
enum class Reach {
  never,
  /// It may be refused, as on WeChat.
  sometimes,
  always,
};

}  // namespace bot24::game
