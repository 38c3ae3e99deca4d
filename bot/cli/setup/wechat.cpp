#include "bot/cli/setup/first_message.hpp"
#include "bot/cli/setup/wechat_account.hpp"
#include "bot/net/crypto.hpp"
#include "bot/platforms/kit/json_view.hpp"

namespace bot24::cli::setup {
namespace {

using service::Remedy;

constexpr std::size_t aes_key_size = 43;

bool is_word(const std::string& text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) { return c > ' ' && c <= '~'; });
}

/// Asks until the answer fits. A "no" is an empty one.
std::string ask_until(Dialogue& talk, const std::string& key, bool (*fits)(const std::string&)) {
  for (;;) {
    auto answer = talk.ask_for_value(key);
    if (Dialogue::is_no(answer)) answer.clear();
    if (fits(answer)) return answer;
    talk.say(key + "_unfit");
  }
}

void ask_for_app_id(Wizard& wizard) {
  wizard.settings.set("wechat.app_id",
                      ask_until(wizard.talk, "wechat.app_id", [](const std::string& id) {
                        return is_word(id) && id.starts_with("wx");
                      }));
  wizard.settings.save();
}

void ask_for_app_secret(Wizard& wizard) {
  const auto secret = ask_until(wizard.talk, "wechat.app_secret", [](const std::string& text) {
    return text.empty() || is_word(text);
  });
  if (!secret.empty() || !wizard.settings.get("wechat.app_secret").empty())
    wizard.settings.set("wechat.app_secret", secret);
}

/// WeChat names it in the error for an address that is not on the allow list.
std::string own_ip_in(const platforms::wechat::ApiResult& result) {
  const auto message = platforms::kit::JsonView(result.body)["errmsg"].text();
  constexpr std::string_view lead_in = "invalid ip ";
  if (!message.starts_with(lead_in)) return {};
  const auto end = message.find_first_not_of("0123456789abcdef.:", lead_in.size());
  return message.substr(lead_in.size(), end - lead_in.size());
}

/// False if the owner goes on without them. It learns the server's public address if it can.
bool get_credentials_working(Wizard& wizard, std::string& own_ip) {
  Dialogue& talk = wizard.talk;
  if (wizard.settings.get("wechat.app_secret").empty()) ask_for_app_secret(wizard);
  for (;;) {
    // WeChat shows an AppSecret only once.
    wizard.settings.save();
    if (wizard.settings.get("wechat.app_secret").empty()) return false;
    const auto result = WeChatCalls(wizard).try_credentials();
    if (result.ok()) break;
    const Remedy remedy = result.delivery.remedy;
    if (remedy == Remedy::copy_app_id) {
      talk.say("wechat.wrong_app_id");
      ask_for_app_id(wizard);
    } else if (remedy == Remedy::copy_app_secret) {
      talk.say("wechat.wrong_app_secret");
      ask_for_app_secret(wizard);
    } else {
      if (remedy == Remedy::allow_address && !own_ip.empty()) talk.say("wechat.not_allowed_yet");
      if (const auto ip = own_ip_in(result); !ip.empty()) own_ip = ip;
      const bool names_ip = remedy == Remedy::allow_address && !own_ip.empty();
      const auto answer = talk.ask(names_ip ? "wechat.allow_address" : "wechat.unchecked",
                                   {{"ip", own_ip}, {"cause", result.delivery.cause}});
      if (answer == "s" || answer == "S") return false;
    }
  }
  talk.say("wechat.accepted");
  return true;
}

/// The key of what is wrong with it, or null.
const char* fault_of(const std::optional<PublicAddress>& address) {
  if (!address) return "address.unreadable";
  if (address->host == PublicAddress::Host::this_machine) return nullptr;
  return address->port == address->usual_port() ? nullptr : "address.other_port";
}

PublicAddress ask_for_address(Dialogue& talk, const std::string& own_ip) {
  for (;;) {
    const auto answer = talk.ask_for_value(own_ip.empty() ? "address.which" : "address.which_or_ip",
                                           {{"ip", own_ip}});
    auto address = PublicAddress::parse(answer.empty() ? own_ip : answer);
    const char* fault = fault_of(address);
    if (fault == nullptr && address.value().host == PublicAddress::Host::private_ip)
      fault = "address.private";
    if (fault == nullptr && address.value().host == PublicAddress::Host::public_ip &&
        address.value().is_https)
      fault = "address.ip_with_https";
    if (fault == nullptr) return address.value();
    talk.say(fault);
  }
}

void choose_address(Wizard& wizard, const std::string& own_ip) {
  const auto& given = wizard.options.public_url;
  if (given.empty() && !wizard.settings.get("server.public_url").empty()) return;
  if (given.empty() && wizard.options.yes)
    throw wizard.talk.fault("needs_option", {{"option", "--public-url"}});
  const auto address =
      given.empty() ? ask_for_address(wizard.talk, own_ip) : PublicAddress::parse(given).value();
  wizard.move_to(address);
  if (address.host == PublicAddress::Host::name) wizard.talk.say("address.about_name");
  if (address.host == PublicAddress::Host::public_ip) wizard.talk.say("address.about_ip");
  if (address.host == PublicAddress::Host::this_machine ||
      address.host == PublicAddress::Host::private_ip)
    wizard.talk.say("address.private");
  if (address.has_path) wizard.talk.say("address.about_path");
}

/// An account has one server URL, so a backend that has it now goes behind the bot, with its keys.
void ask_for_backend(Wizard& wizard) {
  const auto url = ask_until(wizard.talk, "wechat.backend", [](const std::string& text) {
    return text.empty() || !net::origin_of(text).empty();
  });
  if (url.empty()) return;
  wizard.settings.set("wechat.forward_url", url);
  wizard.settings.set("wechat.token", ask_until(wizard.talk, "wechat.backend_token", is_word));
  wizard.settings.set(
      "wechat.aes_key", ask_until(wizard.talk, "wechat.backend_key", [](const std::string& key) {
        return key.empty() || (key.size() == aes_key_size && net::base64_decode(key + "="));
      }));
}

void make_keys(SettingsFile& settings) {
  settings.set("wechat.token", net::random_hex(16));
  // WeChat's form takes only letters and digits.
  auto key = net::base64_encode(net::random_bytes(3 * aes_key_size));
  std::erase_if(key, [](char c) { return c == '+' || c == '/'; });
  // This last character leaves no stray bits, which a strict decoder would refuse.
  settings.fill("wechat.aes_key", key.substr(0, aes_key_size - 1) + "A");
}

void show_form(Wizard& wizard) {
  auto config = wizard.settings.config();
  const auto key = config.text("wechat.aes_key");
  wizard.talk.say(key.empty() ? "wechat.plain_form" : "wechat.form",
                  {{"url", config.url("server.public_url") + "/wechat"},
                   {"token", config.text("wechat.token")},
                   {"key", key}});
}

void take_options(Wizard& wizard) {
  const SetupOptions& options = wizard.options;
  if (const auto* fault =
          options.public_url.empty() ? nullptr : fault_of(PublicAddress::parse(options.public_url)))
    throw wizard.talk.fault(fault);
  if (options.app_id.empty()) return;
  if (!is_word(options.app_id) || options.app_id.starts_with("gh_"))
    throw wizard.talk.fault("wechat.app_id_unfit");
  wizard.settings.set("wechat.app_id", options.app_id);
}

void write_without_asking(Wizard& wizard) {
  SettingsFile& settings = wizard.settings;
  if (settings.get("wechat.token").empty()) {
    if (settings.get("wechat.app_id").empty())
      throw wizard.talk.fault("needs_option", {{"option", "--app-id"}});
    make_keys(settings);
  }
  choose_address(wizard, {});
  put_into_effect(wizard, false);
  wizard.talk.say("wechat.not_carried", {{"command", wizard.command_line("setup")}});
  show_form(wizard);
}

}  // namespace

void set_up_wechat(Wizard& wizard) {
  take_options(wizard);
  if (wizard.options.yes) return write_without_asking(wizard);

  SettingsFile& settings = wizard.settings;
  const auto store = settings.get("database.url");
  // Settings that `--yes` wrote have a Token, but no bot has run with them.
  const bool is_new = settings.get("wechat.token").empty() ||
                      (!store::is_postgres(store) && !std::filesystem::exists(store));
  if (settings.get("wechat.app_id").empty()) ask_for_app_id(wizard);
  std::string own_ip;
  const bool has_credentials = get_credentials_working(wizard, own_ip);
  choose_address(wizard, own_ip);
  if (!wizard.was_running) settings.save();
  Belongings belongings(wizard, has_credentials);
  if (is_new && settings.get("wechat.forward_url").empty()) ask_for_backend(wizard);
  if (settings.get("wechat.token").empty()) make_keys(settings);
  put_into_effect(wizard, true);

  const bool has_backend = !settings.get("wechat.forward_url").empty();
  if (!has_backend) belongings.carry_over();
  FirstMessage first_message(wizard);
  show_form(wizard);
  if (first_message.came_earlier()) {
    wizard.talk.say("wait.working");
  } else if (!first_message.wait()) {
    return wizard.talk.say("wait.later", {{"command", wizard.command_line("setup")}});
  }
  if (!has_backend) belongings.publish_menu();
}

}  // namespace bot24::cli::setup
