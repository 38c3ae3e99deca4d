#include "bot/platforms/telegram/telegram.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "bot/net/crypto.hpp"
#include "bot/net/router.hpp"
#include "bot/platforms/relay/backoff.hpp"
#include "bot/platforms/relay/delivery.hpp"
#include "bot/platforms/telegram/poller.hpp"

namespace bot24::platforms::telegram {
namespace {

namespace json = boost::json;
using namespace std::chrono_literals;
using net::Request;
using net::Response;

// One message a second in a chat, 20 a minute in a group, and 30 a second in all.
constexpr service::Pace usual_pace{.direct = 1s, .group = 3s, .overall = 34ms, .at_once = 16};
constexpr std::size_t max_secret_characters = 256;
constexpr std::array menu{"play",  "hint",      "skip",        "stop", "daily", "top",
                          "stats", "subscribe", "unsubscribe", "set",  "help"};

struct Settings {
  std::string token;
  std::string webhook_secret;
  std::string public_url;
  std::string api_url;
  std::string proxy;
  bool pictures = true;
  service::Pace pace;
};

bool has_only(std::string_view text, std::string_view punctuation) {
  return std::ranges::all_of(text, [&](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           punctuation.find(c) != std::string_view::npos;
  });
}

json::object menu_in(const chat::Catalogue& catalogue) {
  json::array commands;
  for (const std::string command : menu) {
    commands.push_back(json::object{{"command", command},
                                    {"description", catalogue.say("telegram.menu." + command)}});
  }
  json::object parameters;
  parameters["commands"] = std::move(commands);
  if (catalogue.language() != "en") parameters["language_code"] = catalogue.language();
  return parameters;
}

class Telegram final : public Platform {
 public:
  explicit Telegram(Settings settings)
      : settings_(std::move(settings)), api_(settings_.api_url, settings_.token, settings_.proxy) {}

  std::string name() const override { return platform_name; }

  void start(const Host& host) override {
    messenger_.emplace(api_, host.bot, settings_.pace, settings_.pictures);
    receiver_.emplace(host, api_, *messenger_);
    host.bot.add_sender(platform_name, *messenger_);
    if (settings_.webhook_secret.empty()) {
      poller_.emplace(host.executor, api_, *receiver_, relay::Lease(host.bot, platform_name));
    } else {
      host.router.add("POST", "/telegram",
                      [this](const Request& request) { return receive(request); });
    }
    service::spawn(host.executor, introduce(host.bot.catalogues()));
  }

  void stop() override {
    stopping_ = true;
    if (poller_) poller_->stop();
    receiver_->finish();
    api_.stop();
  }

  awaitable<std::vector<Finding>> check_online() override {
    std::vector<Finding> findings;
    const auto me = co_await api_.identify();
    findings.push_back(me.ok ? describe(*api_.identity()) : Finding{false, me.fault});
    if (me.ok) {
      const auto webhook = co_await api_.call("getWebhookInfo", json::object());
      findings.push_back(webhook.ok ? judge_webhook(webhook.result())
                                    : Finding{false, webhook.fault});
    }
    co_return findings;
  }

 private:
  std::string webhook_url() const { return settings_.public_url + "/telegram"; }

  awaitable<void> introduce(const chat::Catalogues& catalogues) {
    relay::Backoff backoff;
    for (;;) {
      const auto answer = co_await sign_in();
      if (stopping_) co_return;
      if (answer.ok) break;
      faults_.note("telegram: cannot start, and keeps trying: " + answer.fault);
      const game::Duration pause = std::max(backoff.next(), answer.retry_after());
      co_await service::sleep_for(pause);
    }
    spdlog::info("telegram: signed in as @{}, {}", api_.identity()->username,
                 poller_ ? "polling" : "taking updates at /telegram");
    if (poller_) poller_->start();
    for (const auto& catalogue : catalogues.all()) {
      auto parameters = menu_in(catalogue);
      const auto answer = co_await api_.call("setMyCommands", std::move(parameters));
      if (!answer.ok && !stopping_) faults_.note("telegram: no command menu: " + answer.fault);
    }
  }

  awaitable<Answer> sign_in() {
    auto me = co_await api_.identify();
    if (!me.ok || poller_ || settings_.public_url.empty()) co_return me;
    json::object parameters;
    parameters["url"] = webhook_url();
    parameters["secret_token"] = settings_.webhook_secret;
    parameters["allowed_updates"] = wanted_updates();
    auto answer = co_await api_.call("setWebhook", std::move(parameters));
    if (answer.code == 400) answer.fault += "; check server.public_url";
    co_return answer;
  }

  awaitable<Response> receive(const Request& request) {
    const auto secret = request.headers.get("X-Telegram-Bot-Api-Secret-Token");
    if (!net::secrets_equal(secret, settings_.webhook_secret)) {
      const std::string cause = "X-Telegram-Bot-Api-Secret-Token is not telegram.webhook_secret";
      faults_.note("telegram: refused a request with 403: " + cause);
      co_return net::error_response(403, cause);
    }
    const auto body = relay::parse_json(request.body);
    const relay::JsonView source(body);
    if (!api_.identity() && names_someone(source)) {
      const auto me = co_await api_.identify();
      if (!me.ok) co_return net::error_response(503, "the bot does not know its own name yet");
    }
    auto update = read_update(source, api_.identity().value_or(Identity{}));
    json::object call;
    if (update) call = co_await receiver_->answer(std::move(*update));
    // Any status but 2xx brings the update again, even one that will never be understood.
    co_return call.empty() ? Response{} : net::json_response(200, std::move(call));
  }

  static Finding describe(const Identity& me) {
    return {true,
            fmt::format("telegram.token belongs to @{}; privacy mode is {}", me.username,
                        me.reads_groups ? "off" : "on, so groups must answer by replying to it")};
  }

  Finding judge_webhook(relay::JsonView info) const {
    const auto url = info["url"].text();
    if (settings_.webhook_secret.empty()) {
      return {true, url.empty() ? "Telegram has no webhook, so the bot can poll"
                                : "Telegram has a webhook, which the bot removes in order to poll"};
    }
    if (settings_.public_url.empty() && url.empty()) {
      return {false, "Telegram has no webhook: set server.public_url, and the bot registers it"};
    }
    if (!settings_.public_url.empty() && url != webhook_url()) {
      if (settings_.public_url.starts_with("https://")) {
        return {true, "the bot registers its Telegram webhook when it starts"};
      }
      return {false, "Telegram calls only https:// webhooks: change server.public_url"};
    }
    // The last error stays on record after it has passed.
    if (info["pending_update_count"].number() > 0 && info["last_error_message"].is_text()) {
      return {false,
              "Telegram cannot deliver to the webhook: " + info["last_error_message"].text()};
    }
    return {true, "Telegram has the bot's webhook"};
  }

  const Settings settings_;
  BotApi api_;
  std::optional<Messenger> messenger_;
  std::optional<Receiver> receiver_;
  std::optional<Poller> poller_;
  service::FaultLog faults_;
  std::atomic<bool> stopping_ = false;
};

}  // namespace

std::unique_ptr<Platform> configure(service::Config& config) {
  Settings settings{.token = config.text("telegram.token"),
                    .webhook_secret = config.text("telegram.webhook_secret"),
                    // The service reads it too, and reports its faults.
                    .public_url = config.text("server.public_url"),
                    .api_url = config.url("telegram.api_url", "https://api.telegram.org"),
                    .proxy = config.url("telegram.proxy", "", {"http"}),
                    .pictures = config.flag("telegram.pictures", true),
                    .pace = relay::read_pace(config, platform_name, usual_pace)};
  if (settings.public_url.ends_with('/')) settings.public_url.pop_back();
  if (!has_only(settings.token, ":_-")) {
    config.reject("telegram.token", "must be as @BotFather gives it: letters, digits, : _ and -");
  }
  if (!has_only(settings.webhook_secret, "_-") ||
      settings.webhook_secret.size() > max_secret_characters) {
    config.reject("telegram.webhook_secret",
                  fmt::format("may have up to {} letters, digits, _ and -", max_secret_characters));
  }
  if (!settings.token.empty()) return std::make_unique<Telegram>(std::move(settings));
  if (!settings.webhook_secret.empty()) {
    spdlog::warn("telegram: off, since telegram.token is not set");
  }
  return nullptr;
}

}  // namespace bot24::platforms::telegram
