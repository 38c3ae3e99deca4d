#include <fmt/format.h>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/thread/synchronized_value.hpp>
#include <map>

#include "bot/async/log.hpp"
#include "bot/commands/menu.hpp"
#include "bot/net/crypto.hpp"
#include "bot/platforms/kit/adapter.hpp"
#include "bot/platforms/telegram/outgoing.hpp"
#include "bot/platforms/telegram/poller.hpp"
#include "bot/wording/catalogue.hpp"

namespace bot24::platforms::telegram {
namespace {

namespace json = boost::json;
using namespace std::chrono_literals;
using game::Role;
using net::Request;
using net::Response;
using service::Delivery;
using Result = Delivery::Result;

// One message a second in a chat, 20 a minute in a group, and 30 a second in all.
constexpr service::Pace usual_pace{.direct = 1s,
                                   .group = 3s,
                                   .overall = 34ms,
                                   .at_once = 32,
                                   .merged_bytes = chat::usual_reply_bytes};
constexpr std::size_t max_secret_characters = 256;
constexpr std::size_t max_caption_units = 1024;
constexpr auto role_lifetime = 60s;
// The chat's later messages wait for it.
constexpr auto role_timeout = 3s;
constexpr std::size_t max_known_roles = 10'000;

struct Settings {
  std::string token;
  std::string webhook_secret;
  std::string public_url;
  std::string api_url;
  std::string proxy;
  bool remove_webhook = false;
  bool strict = false;
  bool pictures = true;
  service::Pace pace;
};

bool has_only(std::string_view text, std::string_view punctuation) {
  return boost::all(text, boost::is_alnum() || boost::is_any_of(punctuation));
}

json::object menu_in(const wording::Catalogue& catalogue, bool strict) {
  json::array commands;
  // In strict mode a bare `/play` is someone else's.
  for (const std::string& command :
       strict ? std::vector<std::string>{"24"} : commands::menu_commands()) {
    commands.push_back(json::object{{"command", command},
                                    {"description", catalogue.say("telegram.menu." + command)}});
  }
  json::object parameters{{"commands", std::move(commands)}};
  if (catalogue.language() != "en") parameters["language_code"] = catalogue.language();
  return parameters;
}

Delivery judge(const ApiResult& result) {
  if (result.ok) return {};
  if (result.unanswered) return {Result::unknown, result.fault};
  if (result.code == 403 || result.mentions("chat not found")) return {Result::gone, result.fault};
  if (result.code == 400) return {Result::refused, result.fault};
  return {Result::retry, result.fault, result.retry_after};
}

bool topic_is_gone(const ApiResult& result) {
  return result.code == 400 && (result.mentions("thread not found") || result.mentions("TOPIC_"));
}

class Telegram final : public kit::Adapter {
 public:
  explicit Telegram(Settings settings)
      : Adapter(platform_name, settings.proxy, {.pace = settings.pace, .strict = settings.strict}),
        settings_(std::move(settings)),
        api_(client(), settings_.api_url, settings_.token) {}

  void open(const Host& host) override {
    if (settings_.webhook_secret.empty()) {
      poller_.emplace(*this, api_, settings_.remove_webhook);
    } else {
      host.router.add("POST", "/telegram", std::bind_front(&Telegram::respond, this),
                      std::bind_front(&Telegram::verify, this));
    }
    keep_trying([this] { return introduce(); });
  }

  bool takes_picture(const service::Push& push) const override {
    return settings_.pictures && chat::count_utf16_units(text_of(push)) <= max_caption_units;
  }

  awaitable<Delivery> deliver(kit::Outgoing outgoing) override {
    auto& push = outgoing.push;
    if (needs_identity(push.chat)) {
      const auto me = co_await api_.identify();
      if (!me.ok) co_return Delivery{Result::retry, me.fault, me.retry_after};
    }
    auto result = co_await post(outgoing);
    if (topic_is_gone(result) && !push.chat.thread.empty()) {
      push.chat.thread.clear();
      push.reply_token.clear();
      result = co_await post(outgoing);
    }
    auto new_id = result.parameters()["migrate_to_chat_id"].id();
    if (new_id.empty()) co_return judge(result);
    // The push moves with its chat.
    co_await bot().move_chat(push.chat, std::move(new_id));
    co_return Delivery{Result::retry};
  }

  awaitable<Role> role_of(const chat::Message& message) override {
    const auto member = message.chat.id + " " + message.user.id;
    if (const auto known = (*roles_.synchronize())[member]; bot().now() < known.until) {
      co_return known.role;
    }
    const auto role = co_await ask_for_role(message);
    auto roles = roles_.synchronize();
    if (roles->size() >= max_known_roles) roles->clear();
    if (role) (*roles)[member] = {*role, bot().now() + role_lifetime};
    co_return role.value_or(Role::member);
  }

  awaitable<std::vector<Finding>> check_online() override {
    const auto me = co_await api_.identify();
    if (!me.ok) co_return std::vector<Finding>(1, Finding{false, me.fault});
    const auto webhook = co_await api_.call("getWebhookInfo", json::object());
    std::vector findings{describe(*api_.identity()), judge_webhook(webhook)};
    co_return findings;
  }

 private:
  struct KnownRole {
    Role role = Role::unknown;
    game::Instant until;
  };

  Identity identity() const { return api_.identity().value_or(Identity{}); }
  std::string webhook_url() const { return settings_.public_url + "/telegram"; }

  /// What a group is told depends on the bot's name, and on its privacy mode.
  bool needs_identity(const game::Chat& chat) const { return chat.group && !api_.identity(); }

  awaitable<std::optional<Role>> ask_for_role(const chat::Message& message) {
    json::object group;
    group["chat_id"] = kit::parse_json(message.chat.id);
    json::object member = group;
    member["user_id"] = kit::parse_json(message.user.id);
    auto result = co_await api_.call("getChatMember", std::move(member), role_timeout);
    if (result.ok) {
      const auto status = result.value()["status"].text();
      co_return status == "creator" || status == "administrator" ? Role::admin : Role::member;
    }
    // Telegram promises an answer to that only to a bot that is an admin itself.
    if (result.code != 0) {
      result = co_await api_.call("getChatAdministrators", std::move(group), role_timeout);
    }
    if (!result.ok) {
      note("cannot tell who is an admin: " + result.fault);
      co_return std::nullopt;
    }
    const auto is_sender = [&](const kit::JsonView& admin) {
      return admin["user"]["id"].id() == message.user.id;
    };
    co_return std::ranges::any_of(result.value().items(), is_sender) ? Role::admin : Role::member;
  }

  awaitable<kit::Disconnect> introduce() {
    const auto signed_in = co_await sign_in();
    if (!signed_in.ok) {
      co_return kit::Disconnect{.fault = "cannot start, and keeps trying: " + signed_in.fault,
                                .retry_after = signed_in.retry_after};
    }
    log::info("telegram: signed in as @{}, {}", api_.identity()->username,
              poller_ ? "polling" : "taking updates at /telegram");
    if (poller_) keep_connected([this] { return poller_->poll(); });
    kit::Disconnect end{.is_last = true};
    for (const auto& catalogue : bot().catalogues().all()) {
      const auto result = co_await api_.call("setMyCommands", menu_in(catalogue, settings_.strict));
      if (!result.ok) end.fault = "no command menu: " + result.fault;
    }
    co_return end;
  }

  awaitable<ApiResult> sign_in() {
    auto me = co_await api_.identify();
    if (!me.ok || poller_ || settings_.public_url.empty()) co_return me;
    json::object parameters;
    parameters["url"] = webhook_url();
    parameters["secret_token"] = settings_.webhook_secret;
    parameters["allowed_updates"] = wanted_updates();
    auto result = co_await api_.call("setWebhook", std::move(parameters));
    if (result.code == 400) result.fault += "; check server.public_url";
    co_return result;
  }

  std::optional<Response> verify(const Request& head) {
    const auto secret = head.headers.get("X-Telegram-Bot-Api-Secret-Token");
    if (net::secrets_equal(secret, settings_.webhook_secret)) return std::nullopt;
    return refuse(403, "X-Telegram-Bot-Api-Secret-Token is not telegram.webhook_secret");
  }

  /// Any status but 2xx brings the update again, even one that will never be understood.
  awaitable<Response> respond(const Request& request) {
    const auto body = kit::parse_json(request.body);
    const kit::JsonView source(body);
    if (!api_.identity() && names_someone(source)) {
      const auto me = co_await api_.identify();
      if (!me.ok) co_return net::error_response(503, "the bot does not know its own name yet");
    }
    auto update = read_update(source, identity());
    if (!update) co_return Response{};
    auto& [message, press, moved_to] = *update;
    if (!press.empty()) co_await inbox().post(press, api_.acknowledge(press));
    if (!moved_to.empty()) {
      co_await inbox().run(moved_to, bot().move_chat(message.chat, moved_to));
      co_return Response{};
    }
    service::Push push{.chat = message.chat, .reply_token = message.reply_token};
    message.route =
        needs_identity(message.chat) ? chat::Route::outbox : chat::Route::response_within_pace;
    push.replies = co_await receive(std::move(message));
    if (push.replies.empty()) co_return Response{};
    auto call = message_parameters(push, text_of(push), identity());
    call["method"] = "sendMessage";
    co_return net::json_response(200, std::move(call));
  }

  std::string text_of(const service::Push& push) const {
    return to_text(push, bot().catalogues(), identity());
  }

  awaitable<ApiResult> post(const kit::Outgoing& outgoing) {
    const auto& [push, png] = outgoing;
    return png ? api_.send_photo(photo_parameters(push, text_of(push), identity()), *png)
               : api_.send_message(message_parameters(push, text_of(push), identity()));
  }

  static Finding describe(const Identity& me) {
    return {true,
            fmt::format("telegram.token belongs to @{}; privacy mode is {}", me.username,
                        me.reads_groups ? "off" : "on, so groups must answer by replying to it")};
  }

  Finding judge_webhook(const ApiResult& webhook) const {
    if (!webhook.ok) return {false, webhook.fault};
    const auto info = webhook.value();
    const auto url = info["url"].text();
    if (settings_.webhook_secret.empty()) {
      if (!url.empty() && !settings_.remove_webhook) return {false, webhook_fault};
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
  std::optional<Poller> poller_;
  boost::synchronized_value<std::map<std::string, KnownRole>> roles_;
};

}  // namespace

std::unique_ptr<Platform> configure(service::Config& config) {
  Settings settings{.token = config.text("telegram.token"),
                    .webhook_secret = config.text("telegram.webhook_secret"),
                    // The service reads it too, and reports its faults.
                    .public_url = config.text("server.public_url"),
                    .api_url = config.url("telegram.api_url", "https://api.telegram.org"),
                    .proxy = config.url("telegram.proxy", "", {"http"}),
                    .remove_webhook = config.flag("telegram.remove_webhook", false),
                    .strict = config.flag("telegram.strict", false),
                    .pictures = config.flag("telegram.pictures", true),
                    .pace = kit::read_pace(config, platform_name, usual_pace)};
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
    log::warn("telegram: off, since telegram.token is not set");
  }
  return nullptr;
}

}  // namespace bot24::platforms::telegram
