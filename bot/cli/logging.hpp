#pragma once

#include <spdlog/common.h>

#include <memory>

#include "bot/service/config.hpp"

namespace bot24::cli {

struct LogSettings {
  bool json = false;
  spdlog::level::level_enum level = spdlog::level::info;
};

LogSettings read_log_settings(service::Config& config);

/// Writes each event as one line of valid UTF-8, whatever its text holds.
std::unique_ptr<spdlog::formatter> make_log_formatter(const LogSettings& settings);

}  // namespace bot24::cli
