#pragma once

#include <spdlog/sinks/ringbuffer_sink.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <memory>
#include <string_view>

namespace bot24::test {

/// Records the log. Make it before any thread that logs, and let it outlive them.
class LogLines {
 public:
  LogLines() { spdlog::default_logger()->sinks().push_back(sink_); }
  LogLines(const LogLines&) = delete;
  LogLines& operator=(const LogLines&) = delete;
  ~LogLines() { spdlog::default_logger()->sinks().pop_back(); }

  /// How many lines hold these words.
  std::ptrdiff_t count(std::string_view words) const {
    const auto holds = [&](const std::string& line) { return line.find(words) != line.npos; };
    return std::ranges::count_if(sink_->last_formatted(), holds);
  }

 private:
  static constexpr std::size_t max_lines = 1000;
  std::shared_ptr<spdlog::sinks::ringbuffer_sink_mt> sink_ =
      std::make_shared<spdlog::sinks::ringbuffer_sink_mt>(max_lines);
};

}  // namespace bot24::test
