#pragma once

#include <bot24/solver.hpp>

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

struct SolveArguments {
  std::vector<std::string> numbers;
  std::optional<std::string> target;
  bool powers = false;
  solver::Restrictions restrictions;
  /// Also for hands that are read from the input.
  bool tricks = false;
  bool json = false;
};

int solve(const SolveArguments& arguments);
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
