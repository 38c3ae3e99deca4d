#pragma once

#include <algorithm>
#include <chrono>

namespace bot24::async {

/// The wait after a failure to reach a platform: a second, and twice that for each earlier one.
constexpr std::chrono::seconds backoff(int earlier_failures) {
  constexpr std::chrono::seconds longest{30};
  std::chrono::seconds wait{1};
  for (; earlier_failures > 0 && wait < longest; --earlier_failures) wait *= 2;
  return std::min(wait, longest);
}

}  // namespace bot24::async
