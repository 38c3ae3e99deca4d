#pragma once

#include "bot/cli/event_loop.hpp"
#include "bot/cli/runtime.hpp"
#include "bot/cli/setup/address.hpp"
#include "bot/cli/setup/dialogue.hpp"
#include "bot/cli/setup/machine.hpp"
#include "bot/cli/setup/settings_file.hpp"
#include "bot/net/client.hpp"

namespace bot24::cli::setup {

/// What all steps of one `bot24 setup` share.
struct Wizard {
  const SetupOptions& options;
  Dialogue& talk;
  Machine machine;
  SettingsFile settings;
  /// The settings are those of the systemd service.
  bool is_service = false;
  /// A bot answered with the settings as they were found.
  bool was_running = false;
  /// Its address, if it must give up that port for the new one.
  std::optional<PublicAddress> address_to_leave;

  net::Client client{""};
  EventLoop loop;
  /// The bot, while it runs in this process.
  std::optional<Runtime> runtime;

  /// Its status is 0, and its body the cause, if no response came.
  net::Response fetch(net::Call call);
  /// Calls one of the running bot's routes below `/api/v1/admin/`: a GET, or with a body a PUT.
  /// Throws std::runtime_error.
  boost::json::value call_bot(const std::string& route, const boost::json::value& body = {});
  bool is_bot_running();

  /// Throws with what the owner can do, if the bot could not listen as the address needs.
  void move_to(const PublicAddress& address);
  /// Has the bot run with the saved settings: as the service, or else in this process.
  void start_bot();
  /// Saves the settings, and has the bot that `start_bot` left running take them.
  void restart_bot();
  /// How a shell would run a command with these settings.
  std::string command_line(const std::string& command) const;
};

/// Whether a response to `/healthz` is that of a healthy bot, and not another server's.
bool is_from_healthy_bot(const net::Response& response);

/// Saves the settings, starts the bot if asked to, and has Caddy serve an address that is one for
/// Caddy, or else says how to. A bot that works stays at its address unless the new one is served.
void put_into_effect(Wizard& wizard, bool starts_bot);

/// Each asks for what its platform still lacks, saves it, and tries it.
void set_up_wechat(Wizard& wizard);
void set_up_other_platform(Wizard& wizard, const std::string& platform);

/// WeChat first.
std::vector<std::string> platform_choices();

}  // namespace bot24::cli::setup
