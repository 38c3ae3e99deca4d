#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>

#include "bot/async/log.hpp"
#include "bot/cli/logging.hpp"
#include "bot/cli/runtime.hpp"
#include "bot/cli/signals.hpp"
#include "bot/net/certificate.hpp"

namespace bot24::cli {
namespace {

/// For the store, and for calls to the platforms.
constexpr std::size_t spare_descriptors = 256;

/// The usual soft limit of 1,024 is only there for programs that use `select`.
std::size_t allow_all_descriptors() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  const rlimit raised{limit.rlim_max, limit.rlim_max};
  return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur;
}

std::size_t connections_within(std::size_t descriptors) {
  return descriptors - std::min(spare_descriptors + net::max_shed_connections, descriptors / 2);
}

void suggest_first_steps(const std::string& url, const std::vector<std::string>& platforms) {
  if (std::ranges::count(platforms, "web") > 0) {
    log::info("try: open {}/ in a browser, and play", url);
  }
  log::info("try: curl '{}/api/v1/solve?numbers=1,4,5,6'", url);
}

void reload_certificate(net::Server& server, const std::string& file) try {
  if (net::has_expired(file)) throw std::runtime_error(file + " has expired");
  server.reload_certificate();
  log::info("reloaded the certificate");
} catch (const std::runtime_error& fault) {
  log::error("keeping the old certificate: {}", fault.what());
}

}  // namespace

int serve(const ConfigFile& file) {
  std::signal(SIGPIPE, SIG_IGN);
  auto config = load_config(file);
  Signals signals;
  start_log(config);
  Wiring wiring = require_wiring(std::move(config));
  if (const auto fault = find_tls_fault(wiring)) throw BadInput(*fault);
  const auto descriptors = allow_all_descriptors();
  const auto possible = connections_within(descriptors);
  const bool is_cramped = possible < wiring.server.max_connections;
  if (is_cramped) wiring.server.max_connections = possible;
  wiring.service.store.serving = true;
  const auto platforms = wiring.platform_names();
  const auto certificate = wiring.server.certificate_file;
  const bool has_console = !wiring.admin_token.empty();
  const auto warning = wiring.warning();
  const bool is_unconfigured = !file_to_read(file) && wiring.chat_platforms().empty() &&
                               !store::is_postgres(wiring.service.store.url);
  const bool is_new_store = is_unconfigured && !std::filesystem::exists(wiring.service.store.url);
  const auto store_name = store::name_of(wiring.service.store.url);
  // Refusing to start would also stop the platforms that need no certificate.
  if (net::has_expired(certificate)) log::error("{} has expired", certificate);

  Runtime runtime(std::move(wiring));
  log::info("settings: {}", describe_source(file));
  log::info("store: {}", store_name);
  log::info("listening on {} for {}", runtime.server().url(), fmt::join(platforms, ", "));
  if (warning) log::warn("{}", *warning);
  if (is_unconfigured) {
    log::warn(
        "no settings were found, so no chat platform is on{}; name yours with --config, or "
        "make them with `bot24 setup`",
        is_new_store ? " and the store is a new, empty one" : "");
  }
  if (is_cramped) {
    log::info("taking at most {} connections, since the process may open only {} files", possible,
              descriptors);
  }
  const auto local_url = runtime.server().local_url();
  suggest_first_steps(local_url, platforms);
  if (has_console) log::info("the owner's console is at {}/admin", local_url);
  while (signals.wait() == Signals::Action::reload) {
    if (!certificate.empty()) {
      reload_certificate(runtime.server(), certificate);
    } else {
      log::info("nothing to reload without a certificate; other settings take a restart");
    }
  }
  log::info("stopping");
  return exit_ok;
}

}  // namespace bot24::cli
