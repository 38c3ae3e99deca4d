#include "bot/cli/setup.hpp"

#include <fmt/format.h>

#include <array>
#include <thread>

#include "bot/async/log.hpp"
#include "bot/cli/logging.hpp"
#include "bot/net/certificate.hpp"
#include "bot/site/site.hpp"

namespace bot24::cli {
namespace {

constexpr std::array platform_list{
    site::api::configure,         platforms::wechat::configure, platforms::telegram::configure,
    platforms::onebot::configure, platforms::wecom::configure,  platforms::discord::configure,
    platforms::qq::configure,     site::web::configure,
};

constexpr auto usual_file = "bot24.toml";
constexpr std::size_t least_safe_token_size = 10;
constexpr unsigned max_threads = 256;
constexpr std::int64_t most_connections = 1'000'000;
/// A class or an office shares one address, and not all of them are at their fastest.
constexpr std::int64_t users_per_address = 10;

std::optional<std::filesystem::path> file_to_read(const ConfigFile& file) {
  if (file) return *file;
  if (std::filesystem::exists(usual_file)) return usual_file;
  return std::nullopt;
}

net::ServerOptions read_server_options(service::Config& config) {
  net::ServerOptions options;
  options.certificate_file = config.text("server.tls_certificate");
  options.key_file = config.text("server.tls_key");
  if (options.certificate_file.empty() && !options.key_file.empty()) {
    config.reject("server.tls_key", "needs server.tls_certificate");
  } else if (options.key_file.empty() && !options.certificate_file.empty()) {
    config.reject("server.tls_certificate", "needs server.tls_key");
  }
  const auto proxies = config.list("server.trusted_proxies");
  for (const auto& proxy : proxies.value_or(std::vector<std::string>())) {
    if (options.trusted_proxies.add(proxy)) continue;
    config.reject(
        "server.trusted_proxies",
        fmt::format("has '{}', which is no IP address, or range such as 10.0.0.0/8", proxy));
  }
  options.max_connections = static_cast<std::size_t>(
      config.number("server.max_connections", static_cast<std::int64_t>(options.max_connections), 1,
                    most_connections));
  return options;
}

net::Rationing read_rationing(service::Config& config, int messages_per_minute) {
  const auto requests = config.number("limits.requests_per_minute",
                                      users_per_address * messages_per_minute, 0, 10'000'000);
  const auto connections =
      config.number("limits.connections_per_address", 1000, 0, most_connections);
  if (messages_per_minute == 0) return {};
  return {.requests_per_minute = requests, .connections = static_cast<std::size_t>(connections)};
}

}  // namespace

std::vector<std::string> Setup::platform_names() const {
  std::vector<std::string> names;
  names.reserve(platforms.size());
  for (const auto& platform : platforms) names.push_back(platform->name());
  return names;
}

std::optional<std::string> Setup::warning() const {
  auto names = platform_names();
  const bool has_page = std::erase(names, "web") > 0;
  // The API is always on, but takes chat messages only with its token.
  if (metrics_token.empty()) std::erase(names, "api");
  if (!has_page || names.empty()) return std::nullopt;
  if (service.public_url.empty())
    return "server.public_url is not set, so chats get no links to rooms or worksheets";
  const auto has_host = [&](const char* host) {
    return service.public_url.find(host) != std::string::npos;
  };
  if (std::ranges::none_of(std::array{"://localhost", "://127.", "://0.0.0.0", "://[::"}, has_host))
    return std::nullopt;
  return "server.public_url is an address of this machine alone, so nobody else can open its links";
}

std::string describe_source(const ConfigFile& file) {
  // The service needs no current folder, so one that was deleted is no fault.
  std::error_code is_gone;
  const auto folder = std::filesystem::current_path(is_gone);
  if (const auto found = file_to_read(file)) return folder / *found;
  return fmt::format("the environment alone, since {} has no {}",
                     is_gone ? "the current folder" : folder.string(), usual_file);
}

service::Config load_config(const ConfigFile& file) try {
  return service::Config::load(file_to_read(file));
} catch (const std::runtime_error& error) {
  throw BadInput(error.what());
}

Setup read_setup(service::Config& config) {
  Setup setup;
  setup.listen = config.text("server.listen", usual_address);
  if (const auto fault = net::find_listen_fault(setup.listen)) {
    config.reject("server.listen", *fault);
  }
  const auto cores = std::clamp(std::thread::hardware_concurrency(), 1U, max_threads);
  setup.threads = static_cast<int>(config.number("server.threads", cores, 1, max_threads));
  setup.server = read_server_options(config);
  setup.service = service::read_settings(config);
  setup.rationing = read_rationing(config, setup.service.messages_per_minute);
  setup.server.connections_per_address = setup.rationing.connections;
  setup.metrics_token = config.text("api.token");
  setup.admin_token = config.text("admin.token");
  if (std::ranges::any_of(setup.admin_token, [](char c) { return c < ' ' || c > '~'; })) {
    config.reject("admin.token", "may have only ASCII, since a browser sends it in a header");
  }
  if (!setup.admin_token.empty() && setup.admin_token.size() < least_safe_token_size) {
    log::warn("admin.token is short enough to guess; `openssl rand -hex 16` makes a good one");
  }
  // `serve` has applied these already, before a platform could log anything.
  read_log_settings(config);
  for (const auto configure : platform_list) {
    if (auto platform = configure(config)) setup.platforms.push_back(std::move(platform));
  }
  for (const auto& warning : config.warnings()) log::warn("{}", warning);
  return setup;
}

std::optional<std::string> find_tls_fault(const Setup& setup) try {
  const auto& server = setup.server;
  if (server.certificate_file.empty() || server.key_file.empty()) return std::nullopt;
  net::make_server_context(server.certificate_file, server.key_file);
  return std::nullopt;
} catch (const std::runtime_error& fault) {
  return fmt::format("server.tls_certificate and server.tls_key cannot be used: {}", fault.what());
}

Setup require_setup(service::Config config) {
  Setup setup = read_setup(config);
  const auto problems = config.problems();
  if (problems.empty()) return setup;
  if (problems.size() == 1) throw BadInput(problems.front());
  throw BadInput(
      fmt::format("{}; `bot24 check-config` lists {} more", problems.front(), problems.size() - 1));
}

}  // namespace bot24::cli
