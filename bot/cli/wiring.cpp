#include "bot/cli/wiring.hpp"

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

constexpr std::size_t least_safe_token_size = 10;
constexpr unsigned max_threads = 256;
constexpr std::int64_t most_connections = 1'000'000;
/// A class or an office shares one address, and not all of them are at their fastest.
constexpr std::int64_t users_per_address = 10;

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

std::vector<std::string> Wiring::platform_names() const {
  std::vector<std::string> names;
  names.reserve(platforms.size());
  for (const auto& platform : platforms) names.push_back(platform->name());
  return names;
}

std::vector<std::string> Wiring::chat_platforms() const {
  auto names = platform_names();
  std::erase(names, "web");
  // The API is always on, but takes chat messages only with its token.
  if (metrics_token.empty()) std::erase(names, "api");
  return names;
}

bool Wiring::has_page() const { return std::ranges::count(platform_names(), "web") > 0; }

std::optional<std::string> Wiring::warning() const {
  if (!has_page() || chat_platforms().empty()) return std::nullopt;
  if (service.public_url.empty())
    return "server.public_url is not set, so chats get no links to rooms or worksheets";
  const auto has_host = [&](const char* host) {
    return service.public_url.find(host) != std::string::npos;
  };
  if (std::ranges::none_of(std::array{"://localhost", "://127.", "://0.0.0.0", "://[::"}, has_host))
    return std::nullopt;
  return "server.public_url is an address of this machine alone, so nobody else can open its links";
}

std::optional<std::filesystem::path> archive_folder() {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing changes the environment.
  const char* folder = std::getenv("BOT24_ARCHIVE");
  return folder == nullptr ? std::nullopt : std::optional<std::filesystem::path>(folder);
}

std::optional<std::filesystem::path> file_to_read(const ConfigFile& file) {
  if (file) return *file;
  if (std::filesystem::exists(usual_file)) return usual_file;
  // A store here shows that the bot is run in this folder, with the environment's settings.
  const auto archive = archive_folder();
  if (!archive || std::filesystem::exists(store::Options().url) ||
      !std::filesystem::exists(*archive / usual_file))
    return std::nullopt;
  // With a relative path, they would get a new store here.
  const auto store = service::Config::load(*archive / usual_file).text("database.url");
  const bool is_whole = store::is_postgres(store) || store.starts_with('/');
  return is_whole ? std::optional(*archive / usual_file) : std::nullopt;
}

std::string url_of_service(service::Config& config) {
  // A certificate is not valid for the address that the service listens on.
  if (!config.text("server.tls_certificate").empty()) {
    auto url = config.url("server.public_url");
    if (url.empty()) throw BadInput("with server.tls_certificate, this needs server.public_url");
    return url;
  }
  const auto listen = config.text("server.listen", usual_address);
  const auto endpoint = net::parse_endpoint(listen);
  if (!endpoint) throw BadInput("server.listen " + net::find_listen_fault(listen).value_or(""));
  return "http://" + net::local_address(*endpoint);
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

Wiring read_wiring(service::Config& config) {
  Wiring wiring;
  wiring.listen = config.text("server.listen", usual_address);
  if (const auto fault = net::find_listen_fault(wiring.listen)) {
    config.reject("server.listen", *fault);
  }
  const auto cores = std::clamp(std::thread::hardware_concurrency(), 1U, max_threads);
  wiring.threads = static_cast<int>(config.number("server.threads", cores, 1, max_threads));
  wiring.server = read_server_options(config);
  wiring.service = service::read_settings(config);
  wiring.rationing = read_rationing(config, wiring.service.messages_per_minute);
  wiring.server.connections_per_address = wiring.rationing.connections;
  wiring.metrics_token = config.text("api.token");
  wiring.admin_token = config.text("admin.token");
  if (std::ranges::any_of(wiring.admin_token, [](char c) { return c < ' ' || c > '~'; })) {
    config.reject("admin.token", "may have only ASCII, since a browser sends it in a header");
  }
  if (!wiring.admin_token.empty() && wiring.admin_token.size() < least_safe_token_size) {
    log::warn("admin.token is short enough to guess; `openssl rand -hex 16` makes a good one");
  }
  // `serve` has applied these already, before a platform could log anything.
  read_log_settings(config);
  for (const auto configure : platform_list) {
    if (auto platform = configure(config)) wiring.platforms.push_back(std::move(platform));
  }
  for (const auto& warning : config.warnings()) log::warn("{}", warning);
  return wiring;
}

std::optional<std::string> find_tls_fault(const Wiring& wiring) try {
  const auto& server = wiring.server;
  if (server.certificate_file.empty() || server.key_file.empty()) return std::nullopt;
  net::make_server_context(server.certificate_file, server.key_file);
  return std::nullopt;
} catch (const std::runtime_error& fault) {
  return fmt::format("server.tls_certificate and server.tls_key cannot be used: {}", fault.what());
}

Wiring require_wiring(service::Config config) {
  Wiring wiring = read_wiring(config);
  const auto problems = config.problems();
  if (problems.empty()) return wiring;
  if (problems.size() == 1) throw BadInput(problems.front());
  throw BadInput(
      fmt::format("{}; `bot24 check-config` lists {} more", problems.front(), problems.size() - 1));
}

}  // namespace bot24::cli
