#pragma once

#include <memory>

#include "bot/cli/commands.hpp"
#include "bot/net/quota.hpp"
#include "bot/net/server.hpp"
#include "bot/platforms/platform.hpp"
#include "bot/service/settings.hpp"

namespace bot24::cli {

inline constexpr auto usual_address = "127.0.0.1:8024";

/// All that the settings say.
struct Setup {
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
  /// What the owner should know of settings that are valid, if anything.
  std::optional<std::string> warning() const;
};

/// Where the settings come from, in words for the owner.
std::string describe_source(const ConfigFile& file);

/// Throws BadInput if the file cannot be read.
service::Config load_config(const ConfigFile& file);

/// What is wrong stays in the config's `problems`.
Setup read_setup(service::Config& config);

/// Why the certificate and its key cannot be used. It is no part of `read_setup`, since commands
/// that do not serve may be run by a user who cannot read the key.
std::optional<std::string> find_tls_fault(const Setup& setup);

/// Throws BadInput with the first problem.
Setup require_setup(service::Config config);

}  // namespace bot24::cli
