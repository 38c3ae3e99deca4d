#pragma once

#include <algorithm>
#include <chrono>
#include <utility>

namespace bot24::platforms::relay {

/// The waits between attempts to reach a platform, each twice the last.
class Backoff {
 public:
  std::chrono::seconds next() { return std::exchange(wait_, std::min(wait_ * 2, longest)); }
  void reset() { wait_ = shortest; }

 private:
  static constexpr std::chrono::seconds shortest{1};
  static constexpr std::chrono::seconds longest{30};

  std::chrono::seconds wait_ = shortest;
};

}  // namespace bot24::platforms::relay
