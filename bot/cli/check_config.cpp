#include <fmt/format.h>
#include <unistd.h>

#include "bot/cli/event_loop.hpp"
#include "bot/cli/wiring.hpp"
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
  const Wiring wiring = read_wiring(config);
  auto problems = config.problems();
  if (const auto fault = find_tls_fault(wiring)) problems.push_back(*fault);
  if (net::has_expired(wiring.server.certificate_file)) {
    problems.emplace_back("server.tls_certificate has expired");
  }
  for (const auto& problem : problems) fmt::print("{}\n", problem);
  if (!problems.empty()) return exit_bad_input;
  auto turned_on = wiring.chat_platforms();
  if (wiring.has_page()) turned_on.emplace_back("web");
  if (turned_on.empty()) turned_on.emplace_back("only solving over HTTP");
  fmt::print("The settings are valid. Turned on: {}.\n", fmt::join(turned_on, ", "));
  fmt::print("They come from {}.\n", describe_source(file));
  if (wiring.chat_platforms().empty())
    fmt::print(
        "No chat platform is on. `bot24 setup` adds one, and api.token turns on the plugin API.\n");
  if (const auto warning = wiring.warning()) fmt::print("Warning: {}.\n", *warning);
  if (!online) return exit_ok;

  const auto& url = wiring.service.store.url;
  bool all_ok = store::is_postgres(url) ? try_database(url) : try_store_folder(url);
  loop.start(1);
  for (const auto& platform : wiring.platforms) {
    for (const auto& finding : loop.wait_for(platform->check_online())) {
      fmt::print("{}: {}\n", finding.ok ? "ok" : "wrong", finding.text);
      all_ok = all_ok && finding.ok;
    }
  }
  loop.stop();
  return all_ok ? exit_ok : exit_bad_input;
}

}  // namespace bot24::cli
