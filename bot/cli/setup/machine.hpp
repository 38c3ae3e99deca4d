#pragma once

#include <filesystem>

namespace bot24::cli::setup {

/// The server on which the service and Caddy are installed. Each step may be repeated, and throws
/// std::runtime_error if it fails.
class Machine {
 public:
  /// `root` stands for `/`.
  explicit Machine(const std::filesystem::path& root) : root_(std::filesystem::absolute(root)) {}

  bool has_systemd() const;
  bool may_install() const;

  /// Those of the service, as the Debian package has them.
  std::filesystem::path settings_file() const { return root_ / "etc/bot24/bot24.toml"; }
  std::filesystem::path store_file() const { return root_ / "var/lib/bot24/bot24.db"; }

  /// Makes the user, the program's copy and the unit, and starts the service anew.
  void install_service() const;
  static void show_service_log();

  /// Whether Caddy runs with this configuration.
  bool has_caddy_site(const std::string& site) const;
  /// Debian's, if there is none.
  static void install_caddy();
  /// Caddy's other sites stay, also if it refuses this one.
  void install_caddy_site(const std::string& site) const;

 private:
  /// Where the service can run the program, which may lie in a home folder.
  std::filesystem::path install_program() const;

  std::filesystem::path root_;
};

}  // namespace bot24::cli::setup
