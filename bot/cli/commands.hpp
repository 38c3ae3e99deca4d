#pragma once

#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

/// The subcommands. Each returns its exit code, or throws with one line for the user.
namespace bot24::cli {

inline constexpr int exit_ok = 0;
inline constexpr int exit_failed = 1;
inline constexpr int exit_bad_input = 2;

/// The user's own mistake, as against a failure of the machine.
using BadInput = std::invalid_argument;

/// Without one, `bot24.toml` is read if it exists.
using ConfigFile = std::optional<std::string>;

/// What `solve`, `check` and `deal` are given.
struct HandArguments {
  /// The words of a hand, or `-` for a hand on each line of the input.
  std::vector<std::string> words;
  /// The options, under the names of the API's parameters.
  std::map<std::string, std::string> parameters;
  /// Also for hands that are read from the input.
  bool tricks = false;
  bool json = false;
};

/// What `setup` is told in place of asking.
struct SetupOptions {
  /// It asks nothing, calls nothing and installs nothing.
  bool yes = false;
  std::string language;
  std::string platform;
  std::string app_id;
  std::string public_url;
  std::string folder;
  /// The folder that stands for `/` when the service is installed.
  std::string root = "/";
};

int set_up(const SetupOptions& options);
int solve(const HandArguments& arguments);
int check(const HandArguments& arguments);
int deal(const HandArguments& arguments);
int chat_in_terminal(const ConfigFile& file, const std::string& language);
int serve(const ConfigFile& file);
int serve_mcp();
int check_config(const ConfigFile& file, bool online);
int check_health(const ConfigFile& file);
int print_daily(const ConfigFile& file, const std::string& date, const std::string& language,
                const std::optional<std::string>& picture);
int back_up(const ConfigFile& file, const std::string& copy);
int migrate(const ConfigFile& file, const std::string& url);

}  // namespace bot24::cli
