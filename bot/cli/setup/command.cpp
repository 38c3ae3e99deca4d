#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <boost/algorithm/string.hpp>
#include <csignal>

#include "bot/cli/setup/address.hpp"
#include "bot/cli/setup/files.hpp"
#include "bot/cli/setup/wizard.hpp"
#include "bot/net/crypto.hpp"
#include "bot/store/sqlite/backup.hpp"

namespace bot24::cli {
namespace setup {
namespace {

namespace fs = std::filesystem;

/// Ends the name of settings that the service has taken over.
constexpr auto moved_mark = ".moved";
constexpr std::array file_keys{"wording.folder", "server.tls_certificate", "server.tls_key"};

fs::path file_to_change(const SetupOptions& options, const Machine& machine, const Dialogue& talk) {
  std::vector<fs::path> folders{options.folder.empty() ? "." : options.folder};
  if (const auto archive = archive_folder(); archive && options.folder.empty())
    folders.push_back(*archive);
  for (const auto& folder : folders) {
    if (fs::exists(folder / usual_file)) return folder / usual_file;
  }
  fs::path fresh = folders.front() / usual_file;
  const bool has_moved = fs::exists(fresh.string() + moved_mark);
  const bool may_mean_service = has_moved || (options.folder.empty() && !options.yes);
  if (!may_mean_service || !fs::exists(machine.settings_file().parent_path())) return fresh;
  if (!machine.may_install()) throw talk.fault("home.service_needs_root");
  return machine.settings_file();
}

SettingsFile open_settings(const fs::path& file, const Dialogue& talk) try {
  return SettingsFile(file);
} catch (const BadInput& fault) {
  throw talk.fault("bad_settings", {{"cause", fault.what()}});
}

std::vector<std::string> problems_in(const SettingsFile& settings) {
  auto config = settings.config();
  read_wiring(config);
  return config.problems();
}

/// So that the bot finds its files from any folder.
void make_paths_whole(Wizard& wizard) {
  SettingsFile& settings = wizard.settings;
  const auto folder = settings.path() == wizard.machine.settings_file()
                          ? wizard.machine.store_file().parent_path()
                          : settings.path().parent_path();
  settings.fill("database.url", store::Options().url);
  const auto make_whole = [&](const char* key) {
    const auto path = settings.get(key);
    if (!path.empty() && !store::is_postgres(path) && fs::path(path).is_relative())
      settings.set(key, (folder / path).lexically_normal());
  };
  make_whole("database.url");
  std::ranges::for_each(file_keys, make_whole);
}

/// The service can read only its own folders. The store is copied, so the old one is its backup.
void move_to_service(Wizard& wizard) {
  SettingsFile& settings = wizard.settings;
  const fs::path old_file = settings.path();
  const auto store = settings.get("database.url");
  const auto new_store = wizard.machine.store_file();
  if (wizard.was_running) throw wizard.talk.fault("home.stop_first");
  for (const auto* key : file_keys) {
    const auto path = settings.get(key);
    if (path.starts_with("/home/") || path.starts_with("/root/"))
      throw wizard.talk.fault("home.hidden_file", {{"key", key}, {"path", path}});
  }
  if (!store::is_postgres(store) && fs::exists(store) && fs::path(store) != new_store) {
    if (fs::exists(new_store))
      throw wizard.talk.fault("home.two_stores", {{"old", store}, {"new", new_store}});
    fs::create_directories(new_store.parent_path());
    fs::permissions(new_store.parent_path(), fs::perms::owner_all);
    store::sqlite::back_up(store, new_store);
    wizard.talk.say("home.copied", {{"old", store}, {"new", new_store}});
  }
  if (!store::is_postgres(store)) settings.set("database.url", new_store);
  const auto caddyfile = caddyfile_of(settings);
  settings.move_to(wizard.machine.settings_file());
  if (caddyfile)
    write_file(settings.path().parent_path() / "Caddyfile", content_of(*caddyfile), public_file);
  settings.save();
  // Or a later start in that folder would serve the old store.
  if (fs::exists(old_file)) fs::rename(old_file, old_file.string() + moved_mark);
}

void offer_service(Wizard& wizard) {
  const Machine& machine = wizard.machine;
  if (!machine.has_systemd()) return;
  if (!machine.may_install()) return wizard.talk.say("home.sudo_for_service");
  if (!fs::exists(machine.settings_file()) && wizard.settings.path() != machine.settings_file() &&
      wizard.talk.confirm("home.offer", true)) {
    move_to_service(wizard);
  }
  wizard.is_service = wizard.settings.path() == machine.settings_file();
}

std::string choose_platform(Wizard& wizard) {
  const auto choices = platform_choices();
  const auto& given = wizard.options.platform;
  if (std::ranges::count(choices, given) > 0) return given;
  if (!given.empty())
    throw BadInput(fmt::format("--platform must be one of {}", fmt::join(choices, ", ")));
  if (wizard.options.yes) throw wizard.talk.fault("needs_option", {{"option", "--platform"}});
  std::string list;
  for (std::size_t place = 0; place < choices.size(); ++place)
    list += fmt::format("\n  {}. {}", place + 1, wizard.talk.text("platform." + choices[place]));
  for (;;) {
    const auto answer = boost::trim_right_copy_if(
        boost::replace_all_copy(wizard.talk.ask("platform.which", {{"list", list}}), "。", ""),
        boost::is_any_of("."));
    // An empty answer is the start of the first label.
    for (std::size_t place = 0; place < choices.size(); ++place) {
      const auto label = wizard.talk.text("platform." + choices[place]);
      if (answer == std::to_string(place + 1) || answer == choices[place] ||
          boost::istarts_with(label, answer))
        return choices[place];
    }
  }
}

void say_what_is_where(Wizard& wizard) {
  auto config = wizard.settings.config();
  const auto public_url = config.url("server.public_url");
  const auto url = public_url.empty() ? url_of_service(config) : public_url;
  wizard.talk.say("end.summary", {{"file", wizard.settings.path()},
                                  {"console", url + "/admin"},
                                  {"token", config.text("admin.token")}});
  if (!public_url.empty() && !public_url.starts_with("https")) wizard.talk.say("end.plain_http");
  wizard.talk.say(wizard.is_service ? "end.service"
                  : wizard.runtime  ? "end.here"
                                    : "end.start",
                  {{"command", wizard.command_line("serve")}});
}

/// The settings' file, if the bot is to go on running in this process.
ConfigFile run_wizard(const SetupOptions& options) {
  Dialogue talk(options.language);
  const Machine machine(options.root);
  Wizard wizard{options, talk, machine,
                open_settings(file_to_change(options, machine, talk), talk)};
  make_paths_whole(wizard);
  wizard.settings.fill("admin.token", net::random_hex(16));
  if (!options.yes) {
    // Before any answer is typed that could then not be saved.
    if (const auto problems = problems_in(wizard.settings); !problems.empty())
      throw talk.fault("bad_settings", {{"cause", problems.front()}});
    wizard.loop.start(1);
    // Without settings, a bot on the usual port is another one.
    wizard.was_running = fs::exists(wizard.settings.path()) && wizard.is_bot_running();
    talk.say("welcome");
  }
  const auto platform = choose_platform(wizard);
  if (!options.yes) offer_service(wizard);
  if (platform == "wechat") {
    set_up_wechat(wizard);
  } else {
    set_up_other_platform(wizard, platform);
  }
  say_what_is_where(wizard);
  return wizard.runtime ? ConfigFile(wizard.settings.path()) : std::nullopt;
}

}  // namespace
}  // namespace setup

int set_up(const SetupOptions& options) {
  std::signal(SIGPIPE, SIG_IGN);
  // The wizard says each fault itself, in the owner's language.
  spdlog::set_level(spdlog::level::off);
  const auto file = setup::run_wizard(options);
  // The account has been switched over by now, so it must not fall silent.
  return file ? serve(file) : exit_ok;
}

}  // namespace bot24::cli
