#pragma once

#include <chrono>

namespace bot24::async {

/// This machine's time, where no service's clock is at hand.
inline std::chrono::sys_time<std::chrono::milliseconds> system_time() {
  return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
}

}  // namespace bot24::async
