#pragma once

#include <spdlog/common.h>

#include "bot/service/config.hpp"

namespace bot24::cli {

struct LogSettings {
  bool json = false;
  spdlog::level::level_enum level = spdlog::level::info;
};

LogSettings read_log_settings(service::Config& config);

/// From now on, each event is one line of valid UTF-8, whatever its text holds. It takes a copy, so
/// that what is wrong is left for `require_wiring` to report.
void start_log(service::Config config);

}  // namespace bot24::cli
