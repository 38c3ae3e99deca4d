#include <fmt/format.h>

#include "bot/cli/event_loop.hpp"
#include "bot/cli/setup.hpp"

namespace bot24::cli {
namespace {

service::awaitable<void> try_credentials(const Setup& setup, bool& all_ok) {
  for (const auto& platform : setup.platforms) {
    const auto findings = co_await platform->check_online();
    for (const auto& finding : findings) {
      fmt::print("{}: {}\n", finding.ok ? "ok" : "wrong", finding.text);
      all_ok = all_ok && finding.ok;
    }
  }
}

}  // namespace

int check_config(const ConfigFile& file, bool online) {
  EventLoop loop;
  auto config = load_config(file);
  const Setup setup = read_setup(config);
  auto problems = config.problems();
  if (const auto fault = find_tls_fault(setup)) problems.push_back(*fault);
  for (const auto& problem : problems) fmt::print("{}\n", problem);
  if (!problems.empty()) return exit_bad_input;
  fmt::print("The settings are valid. Turned on: {}.\n", fmt::join(setup.platform_names(), ", "));
  if (!online) return exit_ok;

  bool all_ok = true;
  loop.start(1);
  loop.wait_for(try_credentials(setup, all_ok));
  loop.stop();
  return all_ok ? exit_ok : exit_bad_input;
}

}  // namespace bot24::cli
