#include "bot/cli/setup/machine.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bot/cli/setup/files.hpp"
#include "bot/cli/wiring.hpp"

namespace bot24::cli::setup {
namespace {

namespace fs = std::filesystem;

enum class Output { shown, hidden };

/// With no shell, and none of the owner's input. False too if there is no such program.
bool succeeds(std::vector<std::string> words, Output output = Output::shown) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (auto& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const int last_silenced = output == Output::hidden ? STDERR_FILENO : STDIN_FILENO;
  for (int stream = STDIN_FILENO; stream <= last_silenced; ++stream)
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  pid_t child = 0;
  const int fault =
      posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  int status = -1;
  return fault == 0 && waitpid(child, &status, 0) == child && status == 0;
}

void run(const std::vector<std::string>& words) {
  if (!succeeds(words)) throw std::runtime_error(fmt::format("`{}` failed", fmt::join(words, " ")));
}

void enable_and(const std::string& action, const std::string& service) {
  run({"systemctl", "enable", "--quiet", service});
  run({"systemctl", action, service});
}

}  // namespace

bool Machine::has_systemd() const { return fs::exists(root_ / "run/systemd/system"); }

bool Machine::may_install() const { return geteuid() == 0 || root_ != "/"; }

fs::path Machine::install_program() const {
  const fs::path home = root_ / "opt/bot24";
  const auto archive = archive_folder();
  fs::path source = archive.value_or(fs::read_symlink("/proc/self/exe"));
  if (!archive && source.string().starts_with("/usr/")) return source;
  if (source == home || source == home / "bot24") return home / "bot24";

  const fs::path draft = root_ / "opt/bot24.new";
  fs::remove_all(draft);
  fs::create_directories(draft);
  // Settings and a store that lie in the archive's folder stay there.
  const auto parts = archive
                         ? std::vector{source / "bot24",   source / "doc",      source / "lib",
                                       source / "libexec", source / "licences", source / "share"}
                         : std::vector{source};
  for (const auto& part : parts) {
    fs::copy(part, draft / (archive ? part.filename() : "bot24"),
             fs::copy_options::recursive | fs::copy_options::copy_symlinks);
  }
  run({"chmod", "-R", "a+rX,go-w", draft});
  // Only what is replaced goes, since the owner may keep other files there.
  fs::create_directories(home);
  for (const auto& part : std::vector<fs::path>(fs::directory_iterator(draft), {})) {
    const auto place = home / part.filename();
    const bool is_swapped =
        renameat2(AT_FDCWD, part.c_str(), AT_FDCWD, place.c_str(), RENAME_EXCHANGE) == 0;
    if (!is_swapped) fs::rename(part, place);
  }
  fs::remove_all(draft);
  return home / "bot24";
}

void Machine::install_service() const {
  umask(S_IWGRP | S_IWOTH);
  if (!succeeds({"id", "bot24"}, Output::hidden)) {
    run({"useradd", "--system", "--user-group", "--home-dir", "/var/lib/bot24", "--shell",
         "/usr/sbin/nologin", "bot24"});
  }
  fs::create_directories(store_file().parent_path());
  run({"chown", "-R", "bot24:bot24", store_file().parent_path()});
  run({"chown", "root:bot24", settings_file().parent_path(), settings_file()});
  fs::permissions(settings_file().parent_path(), fs::perms{0750});
  fs::permissions(settings_file(), fs::perms{0640});

  const auto has_unit = [&](const char* prefix) {
    return fs::exists(root_ / prefix / "lib/systemd/system/bot24.service");
  };
  if (std::ranges::none_of(std::array{"", "usr", "usr/local"}, has_unit)) {
    write_file(root_ / "etc/systemd/system/bot24.service",
               from_template("bot24.service.in", {{"program", install_program()}}), public_file);
    run({"systemctl", "daemon-reload"});
  }
  enable_and("restart", "bot24");
}

void Machine::show_service_log() {
  succeeds({"journalctl", "--unit", "bot24", "--lines", "10", "--no-pager"});
}

bool Machine::has_caddy_site(const std::string& site) const {
  return content_of(root_ / "etc/caddy/bot24.caddy") == site &&
         content_of(root_ / "etc/caddy/Caddyfile").find("import bot24.caddy") !=
             std::string::npos &&
         succeeds({"systemctl", "is-active", "caddy"}, Output::hidden);
}

void Machine::install_caddy() {
  if (succeeds({"caddy", "version"}, Output::hidden)) return;
  run({"apt-get", "update", "-qq"});
  run({"apt-get", "install", "-y", "-qq", "caddy"});
}

void Machine::install_caddy_site(const std::string& site) const {
  const auto main_file = root_ / "etc/caddy/Caddyfile";
  const auto site_file = root_ / "etc/caddy/bot24.caddy";
  const auto old_main = content_of(main_file);
  const auto old_site = content_of(site_file);
  write_file(site_file, site, public_file);
  if (old_main.find("import bot24.caddy") == std::string::npos)
    write_file(main_file, old_main + "\nimport bot24.caddy\n", public_file);
  try {
    enable_and("reload-or-restart", "caddy");
  } catch (const std::runtime_error&) {
    write_file(main_file, old_main, public_file);
    write_file(site_file, old_site, public_file);
    throw;
  }
}

}  // namespace bot24::cli::setup
