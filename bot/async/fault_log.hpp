#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <string>

#include "bot/async/log.hpp"

namespace bot24::async {

/// Logs a lasting fault once, and not at every retry. Called from any thread.
class FaultLog {
 public:
  FaultLog() = default;
  /// A fault that lasts is logged again after this long.
  explicit FaultLog(std::chrono::seconds reminder) : reminder_(reminder) {}

  void note(const std::string& fault) {
    constexpr std::size_t max_remembered = 256;
    const auto now = std::chrono::steady_clock::now();
    const std::scoped_lock lock(mutex_);
    std::erase_if(logged_, [&](const auto& entry) { return now - entry.second > reminder_; });
    if (logged_.size() >= max_remembered) logged_.clear();
    if (logged_.emplace(fault, now).second) log::warn("{}", fault);
  }

 private:
  const std::chrono::seconds reminder_ = std::chrono::hours{1};
  std::mutex mutex_;
  std::map<std::string, std::chrono::steady_clock::time_point> logged_;
};

}  // namespace bot24::async
