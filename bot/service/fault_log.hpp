#pragma once

#include <spdlog/spdlog.h>

#include <chrono>
#include <map>
#include <mutex>
#include <string>

namespace bot24::service {

/// Logs a lasting fault once, and not at every retry. Called from any thread.
class FaultLog {
 public:
  void note(const std::string& fault) {
    constexpr std::chrono::hours reminder{1};
    constexpr std::size_t max_remembered = 256;
    const auto now = std::chrono::steady_clock::now();
    const std::scoped_lock lock(mutex_);
    std::erase_if(logged_, [&](const auto& entry) { return now - entry.second > reminder; });
    if (logged_.size() >= max_remembered) logged_.clear();
    if (logged_.emplace(fault, now).second) spdlog::warn("{}", fault);
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::chrono::steady_clock::time_point> logged_;
};

}  // namespace bot24::service
