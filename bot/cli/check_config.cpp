#include <fmt/format.h>
#include <unistd.h>

#include "bot/cli/event_loop.hpp"
#include "bot/cli/setup.hpp"
#include "bot/net/certificate.hpp"
#include "bot/store/postgres/session.hpp"

namespace bot24::cli {
namespace {

bool try_database(const std::string& url) try {
  const store::postgres::Session session(url, std::chrono::seconds{3});
  fmt::print("ok: database.url connects to {}\n", store::name_of(url));
  return true;
} catch (const store::Failure& failure) {
  fmt::print("wrong: database.url: {}\n", failure.what());
  return false;
}

bool try_store_folder(const std::string& path) {
  const auto folder = std::filesystem::absolute(path).parent_path();
  if (access(folder.c_str(), W_OK) == 0) return true;
  const auto cause = std::generic_category().message(errno);
  fmt::print("wrong: database.url: cannot write in {}: {}\n", folder.string(), cause);
  return false;
}

}  // namespace

int check_config(const ConfigFile& file, bool online) {
  EventLoop loop;
  auto config = load_config(file);
  const Setup setup = read_setup(config);
  auto problems = config.problems();
  if (const auto fault = find_tls_fault(setup)) problems.push_back(*fault);
  if (net::has_expired(setup.server.certificate_file)) {
    problems.emplace_back("server.tls_certificate has expired");
  }
  for (const auto& problem : problems) fmt::print("{}\n", problem);
  if (!problems.empty()) return exit_bad_input;
  fmt::print("The settings are valid. Turned on: {}.\n", fmt::join(setup.platform_names(), ", "));
  fmt::print("They come from {}.\n", describe_source(file));
  if (setup.metrics_token.empty())
    fmt::print("The API takes no chat messages without api.token.\n");
  if (const auto warning = setup.warning()) fmt::print("Warning: {}.\n", *warning);
  if (!online) return exit_ok;

  const auto& url = setup.service.store.url;
  bool all_ok = store::is_postgres(url) ? try_database(url) : try_store_folder(url);
  loop.start(1);
  for (const auto& platform : setup.platforms) {
    for (const auto& finding : loop.wait_for(platform->check_online())) {
      fmt::print("{}: {}\n", finding.ok ? "ok" : "wrong", finding.text);
      all_ok = all_ok && finding.ok;
    }
  }
  loop.stop();
  return all_ok ? exit_ok : exit_bad_input;
}

}  // namespace bot24::cli
