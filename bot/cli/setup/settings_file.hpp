#pragma once

#include <chrono>
#include <filesystem>

#include "bot/service/config.hpp"

namespace bot24::cli::setup {

/// A `bot24.toml` that is being changed. Its comments and its other lines stay as they are.
class SettingsFile {
 public:
  /// It need not exist. Throws BadInput if it cannot be read, or is not TOML.
  explicit SettingsFile(const std::filesystem::path& path);

  const std::filesystem::path& path() const { return path_; }
  /// As the service would have them, with the environment's.
  service::Config config() const;
  std::string get(const std::string& key) const { return config().id(key); }

  void set(const std::string& key, const std::string& text);
  void set(const std::string& key, const std::vector<std::string>& list);
  /// Only if it has no value yet.
  void fill(const std::string& key, const std::string& text);
  /// False if it was on.
  bool turn_on(const std::string& key);
  /// `save` then writes there.
  void move_to(const std::filesystem::path& path);

  /// Throws BadInput, and writes nothing, if the service would not start with them.
  void save();
  /// When the file was last written.
  std::chrono::sys_seconds saved_at() const;
  /// Whether `save` has written anything.
  bool has_changed() const { return has_changed_; }

 private:
  std::filesystem::path path_;
  std::string text_;
  bool has_changed_ = false;
};

}  // namespace bot24::cli::setup
