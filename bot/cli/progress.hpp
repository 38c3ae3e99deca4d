#pragma once

#include <unistd.h>

#include <chrono>
#include <iostream>
#include <utility>

namespace bot24::cli {

/// Counts a long run's lines on standard error, if that is a terminal and the results go elsewhere.
class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  void show(std::size_t lines) {
    if (!is_watched_ || Clock::now() < due_) return;
    due_ = Clock::now() + interval;
    is_shown_ = true;
    std::cerr << '\r' << lines << " lines";
  }

  void clear() {
    if (std::exchange(is_shown_, false)) std::cerr << "\r\033[K";
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds interval{200};

  bool is_watched_ = isatty(STDERR_FILENO) != 0 && isatty(STDOUT_FILENO) == 0;
  bool is_shown_ = false;
  Clock::time_point due_;
};

}  // namespace bot24::cli
