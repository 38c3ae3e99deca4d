#include "bot/cli/setup/wizard.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <boost/json.hpp>

#include "bot/cli/setup/files.hpp"
#include "bot/platforms/kit/json_view.hpp"

namespace bot24::cli::setup {
namespace {

using namespace std::chrono_literals;

constexpr auto time_to_start = 30s;

std::string for_shell(const std::string& word) {
  if (word.find_first_of(" '\"$&()*;<>?[\\]`|#~!{}") == std::string::npos) return word;
  return "'" + boost::replace_all_copy(word, "'", R"('\'')") + "'";
}

boost::asio::ip::tcp::endpoint listener_of(const Wizard& wizard) {
  const auto listen = wizard.settings.config().text("server.listen", usual_address);
  return net::parse_endpoint(listen).value_or(boost::asio::ip::tcp::endpoint());
}

/// Throws with what the owner can do, if the bot could not listen there.
void require_free_port(const Wizard& wizard) {
  boost::asio::io_context context;
  try {
    const boost::asio::ip::tcp::acceptor trial(context, listener_of(wizard));
  } catch (const boost::system::system_error& fault) {
    const Dialogue::Values values{{"port", std::to_string(listener_of(wizard).port())},
                                  {"file", wizard.settings.path()}};
    if (fault.code() == boost::asio::error::address_in_use)
      throw wizard.talk.fault("start.port_taken", values);
    if (!wizard.is_service && fault.code() == boost::asio::error::access_denied)
      throw wizard.talk.fault("start.port_needs_root", values);
  }
}

}  // namespace

net::Response Wizard::fetch(net::Call call) try {
  return loop.wait_for(client.fetch(std::move(call)));
} catch (const net::CallError& error) {
  return {.status = 0, .body = error.what()};
}

boost::json::value Wizard::call_bot(const std::string& route, const boost::json::value& body) {
  auto config = settings.config();
  const auto url = url_of_service(config) + "/api/v1/admin/" + route;
  auto call = body.is_null() ? net::Call{.url = url} : net::json_post(url, body);
  if (!body.is_null()) call.method = "PUT";
  call.headers.add("Authorization", "Bearer " + config.text("admin.token"));
  const auto response = fetch(std::move(call));
  if (response.ok()) return platforms::kit::parse_json(response.body);
  throw std::runtime_error(talk.text("start.no_answer", {{"cause", response.body}}));
}

bool Wizard::is_bot_running() {
  auto config = settings.config();
  const auto response = fetch({.url = url_of_service(config) + "/healthz", .timeout = 3s});
  return response.body == R"({"status":"ok"})";
}

void Wizard::move_to(const PublicAddress& address) {
  const auto old_port = listener_of(*this).port();
  use_address(settings, address);
  // Before they are saved, since a service that works now would not start with them.
  if (!options.yes && !(was_running && listener_of(*this).port() == old_port))
    require_free_port(*this);
}

void Wizard::start_bot() {
  if (is_service) {
    if (!was_running) require_free_port(*this);
    machine.install_service();
    for (const auto give_up = std::chrono::steady_clock::now() + time_to_start;
         !is_bot_running();) {
      std::this_thread::sleep_for(200ms);
      if (std::chrono::steady_clock::now() < give_up) continue;
      Machine::show_service_log();
      throw std::runtime_error(talk.text("start.service_failed"));
    }
    return talk.say("start.service");
  }
  if (was_running && settings.has_changed()) talk.ask("start.restart");
  if (is_bot_running()) return;
  require_free_port(*this);
  auto wiring = require_wiring(settings.config());
  wiring.service.store.serving = true;
  runtime.emplace(std::move(wiring));
  talk.say("start.here");
}

std::string Wizard::command_line(const std::string& command) const {
  const auto archive = archive_folder();
  const auto program =
      archive ? *archive / "bot24" : std::filesystem::read_symlink("/proc/self/exe");
  const auto start = fmt::format("{} {}", for_shell(program), command);
  if (command != "setup") return fmt::format("{} --config {}", start, for_shell(settings.path()));
  const auto language =
      options.language.empty() ? "" : " --language " + for_shell(options.language);
  return is_service ? fmt::format("sudo {}{}", start, language)
                    : fmt::format("{}{} --folder {}", start, language,
                                  for_shell(settings.path().parent_path()));
}

void offer_caddy(Wizard& wizard) {
  const auto file = caddyfile_of(wizard.settings);
  if (!file) return;
  const auto site = content_of(*file);
  const Machine& machine = wizard.machine;
  const bool can_install = !wizard.options.yes && machine.has_systemd() && machine.may_install();
  if (can_install && machine.has_caddy_site(site)) return;
  if (can_install && wizard.talk.confirm("caddy.offer", true)) {
    try {
      machine.install_caddy_site(site);
      return wizard.talk.say("caddy.installed");
    } catch (const std::runtime_error& fault) {
      wizard.talk.say("caddy.failed", {{"cause", fault.what()}});
    }
  }
  wizard.talk.say("caddy.by_hand", {{"file", for_shell(*file)}});
}

}  // namespace bot24::cli::setup
