#pragma once

#include <boost/algorithm/string.hpp>

#include "bot/cli/wiring.hpp"
#include "tests/support/io_threads.hpp"
#include "tests/support/running_bot.hpp"

namespace bot24::test {

/// What `bot24 check-config --online` finds with these settings, a line each.
inline std::string findings_with(const RunningBot::Settings& settings) {
  service::Config::Environment environment;
  for (const auto& [key, value] : settings) {
    environment["BOT24_" + boost::to_upper_copy(boost::replace_all_copy(key, ".", "_"))] = value;
  }
  IoThreads io;
  const auto wiring = cli::require_wiring(service::Config({}, environment));
  std::string lines;
  for (const auto& platform : wiring.platforms) {
    for (const auto& finding : io.wait(platform->check_online())) {
      lines += (finding.ok ? "ok: " : "wrong: ") + finding.text + "\n";
    }
  }
  return lines;
}

}  // namespace bot24::test
