#include <array>

#include "bot/cli/setup/wizard.hpp"
#include "bot/net/crypto.hpp"

namespace bot24::cli::setup {
namespace {

struct PlatformSecrets {
  std::string platform;
  /// Each is asked for by the catalogues' `setup.secret.<platform>.<key>`.
  std::vector<std::string> keys;
};

const std::vector<PlatformSecrets>& other_platforms() {
  static const std::vector<PlatformSecrets> all{{"qq", {"app_id", "secret"}},
                                                {"onebot", {}},
                                                {"wecom", {"bot_id", "secret"}},
                                                {"telegram", {"token"}},
                                                {"discord", {"token"}}};
  return all;
}

/// What is wrong with the platform's settings, as they stand or as the platform finds them.
std::vector<std::string> faults_of(Wizard& wizard, const std::string& name) {
  auto config = wizard.settings.config();
  const Wiring wiring = read_wiring(config);
  auto faults = config.problems();
  for (const auto& platform : wiring.platforms) {
    if (platform->name() != name || !faults.empty()) continue;
    for (const auto& finding : wizard.loop.wait_for(platform->check_online())) {
      if (!finding.ok) faults.push_back(finding.text);
    }
  }
  return faults;
}

void ask_for(Wizard& wizard, const std::string& key) {
  if (wizard.options.yes) throw wizard.talk.fault("needs_setting", {{"key", key}});
  std::string answer;
  while (answer.empty()) answer = wizard.talk.ask_for_value("secret." + key);
  wizard.settings.set(key, answer);
}

/// The bot makes the secret here, and the other program is given it.
void offer_onebot_token(Wizard& wizard) {
  if (!wizard.settings.get("onebot.secret").empty()) return;
  wizard.settings.fill("onebot.access_token", net::random_hex(16));
  auto config = wizard.settings.config();
  // `ws` or `wss`.
  const auto url = "ws" + url_of_service(config).substr(std::string_view("http").size());
  wizard.talk.say("secret.onebot",
                  {{"url", url + "/onebot"}, {"token", config.text("onebot.access_token")}});
}

void check_until_accepted(Wizard& wizard, const PlatformSecrets& secrets) {
  for (;;) {
    const auto faults = faults_of(wizard, secrets.platform);
    if (faults.empty()) return wizard.talk.say("secret.accepted");
    const auto answer = wizard.talk.ask("secret.refused", {{"cause", faults.front()}});
    if (answer == "s" || answer == "S") return;
    if (answer.starts_with("http://")) {
      wizard.settings.set(secrets.platform + ".proxy", answer);
      continue;
    }
    for (const auto& key : secrets.keys) ask_for(wizard, secrets.platform + "." + key);
  }
}

}  // namespace

std::vector<std::string> platform_choices() {
  std::vector<std::string> names{"wechat"};
  for (const auto& secrets : other_platforms()) names.push_back(secrets.platform);
  return names;
}

void set_up_other_platform(Wizard& wizard, const std::string& platform) {
  const auto& secrets = *std::ranges::find(other_platforms(), platform, &PlatformSecrets::platform);
  const SetupOptions& options = wizard.options;
  if (!options.app_id.empty() && platform == "qq") wizard.settings.set("qq.app_id", options.app_id);
  if (!options.public_url.empty()) {
    const auto address = PublicAddress::parse(options.public_url);
    if (!address) throw wizard.talk.fault("address.unreadable");
    wizard.move_to(*address);
  }
  for (const auto& key : secrets.keys) {
    const auto setting = fmt::format("{}.{}", platform, key);
    if (wizard.settings.get(setting).empty()) ask_for(wizard, setting);
  }
  if (platform == "onebot") offer_onebot_token(wizard);
  if (!options.yes && !secrets.keys.empty()) check_until_accepted(wizard, secrets);
  put_into_effect(wizard, wizard.is_service);
}

}  // namespace bot24::cli::setup
