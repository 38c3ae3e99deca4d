#pragma once

#include <memory>

#include "bot/cli/commands.hpp"
#include "bot/net/quota.hpp"
#include "bot/net/server.hpp"
#include "bot/platforms/platform.hpp"
#include "bot/service/settings.hpp"

namespace bot24::cli {

inline constexpr auto usual_address = "127.0.0.1:8024";
inline constexpr auto usual_file = "bot24.toml";

/// All that the settings say.
struct Wiring {
  std::string listen;
  int threads = 1;
  net::ServerOptions server;
  net::Rationing rationing;
  std::string metrics_token;
  std::string admin_token;
  service::Settings service;
  /// The platforms that are turned on.
  std::vector<std::unique_ptr<platforms::Platform>> platforms;

  std::vector<std::string> platform_names() const;
  /// Those on which people can chat with the bot.
  std::vector<std::string> chat_platforms() const;
  bool has_page() const;
  /// What the owner should know of settings that are valid, if anything.
  std::optional<std::string> warning() const;
};

/// Where the archive is unpacked, if the program runs from one.
std::optional<std::filesystem::path> archive_folder();

/// The named file, or `bot24.toml` in the current folder, or else the one in the archive's if it
/// names its store by a whole path.
std::optional<std::filesystem::path> file_to_read(const ConfigFile& file);

/// Where this machine reaches the service that has these settings. Throws BadInput.
std::string url_of_service(service::Config& config);

/// Where the settings come from, in words for the owner.
std::string describe_source(const ConfigFile& file);

/// Throws BadInput if the file cannot be read.
service::Config load_config(const ConfigFile& file);

/// What is wrong stays in the config's `problems`.
Wiring read_wiring(service::Config& config);

/// Why the certificate and its key cannot be used. It is no part of `read_wiring`, since commands
/// that do not serve may be run by a user who cannot read the key.
std::optional<std::string> find_tls_fault(const Wiring& wiring);

/// Throws BadInput with the first problem.
Wiring require_wiring(service::Config config);

}  // namespace bot24::cli
