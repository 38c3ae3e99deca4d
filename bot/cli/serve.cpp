#include <fmt/format.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>

#include "bot/cli/runtime.hpp"

namespace bot24::cli {
namespace {

/// The usual soft limit of 1,024 is only there for programs that use `select`.
void allow_all_descriptors() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

int serve(const ConfigFile& file) {
  Setup setup = require_setup(load_config(file));
  const auto platforms = setup.platform_names();
  allow_all_descriptors();
  std::signal(SIGPIPE, SIG_IGN);

  // Blocked before any thread starts, so that only the wait below receives them.
  sigset_t stop_signals;
  sigemptyset(&stop_signals);
  sigaddset(&stop_signals, SIGTERM);
  sigaddset(&stop_signals, SIGINT);
  pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);

  const Runtime runtime(std::move(setup));
  spdlog::info("listening on http://{} for {}", runtime.address(), fmt::join(platforms, ", "));
  if (std::ranges::count(platforms, "web") > 0) {
    spdlog::info("try: open http://{}/ in a browser, and play", runtime.address());
  }
  spdlog::info("try: curl 'http://{}/api/v1/solve?numbers=1,4,5,6'", runtime.address());
  int signal = 0;
  sigwait(&stop_signals, &signal);
  spdlog::info("stopping");
  return exit_ok;
}

}  // namespace bot24::cli
