#pragma once

#include <optional>

#include "bot/cli/setup/settings_file.hpp"

namespace bot24::cli::setup {

/// Where people reach the service.
struct PublicAddress {
  enum class Host { name, public_ip, private_ip, this_machine };

  /// As it may be pasted: a name, an IP address or a URL, which may end in one of the bot's routes.
  /// Without a scheme, a name gets HTTPS and an IP address plain HTTP.
  static std::optional<PublicAddress> parse(std::string text);

  std::string url;
  Host host = Host::name;
  bool is_https = false;
  int port = 0;
  /// It lies below a path, and so behind a web server that has other sites.
  bool has_path = false;

  /// That of its scheme, which is the only one that WeChat calls.
  int usual_port() const { return is_https ? 443 : 80; }
};

/// Sets `server.public_url`, and for a new one what follows from it: where to listen, or else the
/// proxy to trust and a configuration for Caddy. That is saved at once.
void use_address(SettingsFile& settings, const PublicAddress& address);

/// The configuration that `use_address` has written, if it is for the present address.
std::optional<std::filesystem::path> caddyfile_of(const SettingsFile& settings);

}  // namespace bot24::cli::setup
