#include "bot/cli/setup/wizard.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <boost/json.hpp>
#include <csignal>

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

/// False, once it has said why, if the step fails.
bool caddy_takes(Dialogue& talk, const std::function<void()>& step) try {
  step();
  return true;
} catch (const std::runtime_error& fault) {
  talk.say("caddy.failed", {{"cause", fault.what()}});
  return false;
}

/// While it exists, neither Ctrl-C nor a lost terminal ends setup or the programs that it starts.
class Uninterrupted {
 public:
  Uninterrupted() = default;
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted() {
    std::signal(SIGINT, on_interrupt_);
    std::signal(SIGHUP, on_hangup_);
  }

 private:
  sighandler_t on_interrupt_ = std::signal(SIGINT, SIG_IGN);
  sighandler_t on_hangup_ = std::signal(SIGHUP, SIG_IGN);
};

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
  return is_from_healthy_bot(fetch({.url = url_of_service(config) + "/healthz", .timeout = 3s}));
}

void Wizard::move_to(const PublicAddress& address) {
  const auto old_port = listener_of(*this).port();
  const auto old_address = PublicAddress::parse(settings.get("server.public_url"));
  use_address(settings, address);
  if (options.yes || (was_running && listener_of(*this).port() == old_port)) return;
  // Before they are saved, since a service that works now would not start with them.
  require_free_port(*this);
  if (was_running) address_to_leave = old_address;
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
    return;
  }
  if (was_running && settings.has_changed()) talk.ask("start.restart");
  if (is_bot_running()) return;
  require_free_port(*this);
  auto wiring = require_wiring(settings.config());
  wiring.service.store.serving = true;
  runtime.emplace(std::move(wiring));
}

void Wizard::restart_bot() {
  settings.save();
  was_running = !runtime;
  runtime.reset();
  start_bot();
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

bool is_from_healthy_bot(const net::Response& response) {
  return response.body == R"({"status":"ok"})";
}

void put_into_effect(Wizard& wizard, bool starts_bot) {
  Dialogue& talk = wizard.talk;
  const Machine& machine = wizard.machine;
  const auto& old_address = wizard.address_to_leave;
  const auto file = caddyfile_of(wizard.settings);
  const auto site = file ? content_of(*file) : "";
  const bool can_install = !wizard.options.yes && machine.has_systemd() && machine.may_install();
  const bool needs_caddy = file && !(can_install && machine.has_caddy_site(site));

  // Every question, and the download, comes before the bot gives up its port.
  if (!old_address) wizard.settings.save();
  const bool uses_caddy = needs_caddy && can_install && talk.confirm("caddy.offer", true) &&
                          caddy_takes(talk, Machine::install_caddy);
  if (old_address && !uses_caddy &&
      !talk.confirm("address.leave", false, {{"url", old_address->url}}))
    throw talk.fault("address.stays", {{"url", old_address->url}});

  // From the service's restart to Caddy's reload, nothing answers at the old address.
  std::optional<Uninterrupted> handover;
  if (old_address && wizard.is_service) handover.emplace();
  wizard.settings.save();
  if (starts_bot) wizard.start_bot();
  if (wizard.is_service || wizard.runtime)
    talk.say(wizard.is_service ? "start.service" : "start.here");
  if (!needs_caddy) return;
  if (uses_caddy && caddy_takes(talk, [&] { machine.install_caddy_site(site); }))
    return talk.say("caddy.installed");
  if (uses_caddy && old_address) {
    use_address(wizard.settings, *old_address);
    wizard.settings.save();
    if (wizard.is_service) wizard.start_bot();
    throw talk.fault(wizard.is_service ? "address.stays" : "address.stays_after_restart",
                     {{"url", old_address->url}});
  }
  talk.say("caddy.by_hand", {{"file", for_shell(*file)}});
}

}  // namespace bot24::cli::setup
