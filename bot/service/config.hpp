#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

namespace bot24::service {

/// A TOML file's settings, which the environment overrides. Each part of the program asks for
/// its own keys; whatever is wrong, or was asked for by nobody, ends up in `problems`.
class Config {
 public:
  using Environment = std::map<std::string, std::string>;
  using Table = std::map<std::string, std::string>;
  /// Empty for a kind of value that no setting takes.
  using Value = std::variant<std::monostate, std::string, std::int64_t, bool,
                             std::vector<std::string>, Table>;

  /// `origin` names the file in messages.
  explicit Config(std::string_view toml = {}, const Environment& environment = {},
                  std::string origin = "settings");
  /// With the process's environment. Throws std::runtime_error if the file cannot be read.
  static Config load(const std::optional<std::filesystem::path>& file);

  /// What `load` is made of.
  static std::string read_file(const std::filesystem::path& file);
  static Environment process_environment();

  /// Keys are written `section.key`. A wrong value is noted, and gives the fallback.
  std::string text(const std::string& key, std::string fallback = {});
  /// A text that is often all digits, and may then be written without quotes.
  std::string id(const std::string& key);
  std::string choice(const std::string& key, const std::vector<std::string>& first_is_default);
  std::int64_t number(const std::string& key, std::int64_t fallback, std::int64_t least,
                      std::int64_t most);
  bool flag(const std::string& key, bool fallback);
  /// An array in the file, or values between commas.
  std::optional<std::vector<std::string>> list(const std::string& key);
  /// A section of its own with a text for each key, or in the environment `{ "key" = "text" }`.
  Table table(const std::string& key);
  /// An absolute URL in one of the schemes, without its last slash.
  std::string url(const std::string& key, std::string fallback = {},
                  const std::vector<std::string>& schemes = {"https", "http"});

  /// Notes a problem that the caller found. `why` follows the key: "needs wechat.app_id".
  void reject(const std::string& key, const std::string& why);

  /// One line each. Call it after every part has asked for its keys.
  std::vector<std::string> problems() const;
  /// Likewise, for variables that look like settings but may be meant for something else.
  std::vector<std::string> warnings() const;
  const std::set<std::string>& known_keys() const { return known_; }

 private:
  struct Setting {
    Value value;
    std::string origin;
  };

  const Setting* find(const std::string& key);
  std::set<std::string> known_variables() const;
  bool is_in_a_section(const std::string& variable) const;

  std::map<std::string, Setting> file_;
  std::map<std::string, Setting> environment_;
  std::set<std::string> known_;
  std::vector<std::string> problems_;
};

}  // namespace bot24::service
