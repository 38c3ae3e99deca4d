#pragma once

#include <fmt/format.h>
#include <spdlog/spdlog.h>

/// spdlog's calls of the same names would compile all of fmt's formatting into each unit again.
namespace bot24::log {

inline void write(spdlog::level::level_enum level, fmt::string_view format, fmt::format_args args) {
  spdlog::logger& logger = *spdlog::default_logger_raw();
  if (logger.should_log(level)) logger.log(level, fmt::string_view(fmt::vformat(format, args)));
}

template <class... Args>
void debug(fmt::format_string<Args...> format, Args&&... args) {
  write(spdlog::level::debug, format, fmt::make_format_args(args...));
}

template <class... Args>
void info(fmt::format_string<Args...> format, Args&&... args) {
  write(spdlog::level::info, format, fmt::make_format_args(args...));
}

template <class... Args>
void warn(fmt::format_string<Args...> format, Args&&... args) {
  write(spdlog::level::warn, format, fmt::make_format_args(args...));
}

template <class... Args>
void error(fmt::format_string<Args...> format, Args&&... args) {
  write(spdlog::level::err, format, fmt::make_format_args(args...));
}

}  // namespace bot24::log
