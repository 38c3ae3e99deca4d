#include <fmt/format.h>

#include "bot/platforms/discord/events.hpp"
#include "bot/platforms/discord/payloads.hpp"
#include "bot/platforms/kit/chat_id.hpp"
#include "bot/platforms/kit/gateway.hpp"
#include "bot/platforms/kit/json_api.hpp"

namespace bot24::platforms::discord {
namespace {

using namespace std::chrono_literals;
namespace json = boost::json;
using kit::JsonView;
using service::Delivery;
using Result = Delivery::Result;

// A channel is known to take five messages in five seconds, and the API 50 calls a second.
constexpr service::Pace usual_pace{
    .direct = 1s, .group = 1s, .overall = 25ms, .at_once = 32, .merged_bytes = max_reply_bytes};
/// Discord waits three seconds for an interaction's answer.
constexpr auto time_to_answer = 2s;
/// The bot leaves this many of a day's logins, so that even a loop of restarts resets no token.
constexpr std::int64_t logins_in_reserve = 100;
constexpr std::size_t nonce_characters = 25;

enum class Callback { message = 4, deferred = 5, form = 9 };
constexpr int no_previews_flag = 1 << 2;
constexpr int private_flag = 1 << 6;
/// Servers, their messages, and direct messages.
constexpr int basic_intents = (1 << 0) | (1 << 9) | (1 << 12);
constexpr int content_intent = 1 << 15;

constexpr auto token_fault =
    "discord.token is refused; copy it again from the Bot page of the Developer Portal";
constexpr auto intent_advice =
    "the Message Content intent is off, so in servers the bot takes only slash commands, buttons "
    "and mentions; to let people just type, turn it on at the Bot page of the Developer Portal, "
    "and restart";

struct Settings {
  std::string token;
  std::string api_url;
  std::string proxy;
  bool strict = false;
  bool pictures = true;
  service::Pace pace;
};

game::Duration seconds_in(const JsonView& field) {
  constexpr double longest = 3600;
  return std::chrono::ceil<game::Duration>(
      std::chrono::duration<double>(std::clamp(field.real().value_or(1), 0.0, longest)));
}

Delivery judge(const kit::JsonResponse& response) {
  if (response.ok()) {
    if (response.headers.get("X-RateLimit-Remaining") != "0") return {};
    const auto reset_after = kit::parse_json(response.headers.get("X-RateLimit-Reset-After"));
    return {.retry_after = seconds_in(JsonView(reset_after))};
  }
  // It has had its second try.
  if (response.unanswered) return {Result::refused, response.fault};
  if (response.status == 401) return {Result::retry, token_fault};
  if (response.status == 429)
    return {Result::retry, "Discord asks for a slower pace (429)",
            seconds_in(response["retry_after"])};
  const auto code = response["code"].number();
  const auto because = [&](std::string_view cause) {
    return fmt::format("{} (Discord error {})", cause, code);
  };
  switch (code) {
    case 0: return {Result::retry, response.fault};
    case 10003: return {Result::gone, because("the channel is gone")};
    case 50007:
    case 50278: return {Result::gone, because("the user takes no direct messages")};
    case 50001:
    case 50013:
      return {Result::hold, because("the bot needs View Channel, Send Messages (also in Threads) "
                                    "and Attach Files there")};
    // The gateway has repeated an interaction that has its answer.
    case 40060: return {};
    default:
      return {response.status >= 500 ? Result::retry : Result::refused, because("it was refused")};
  }
}

/// Whether only the one who asked should see it, if it answers an interaction in a server.
bool is_private(const chat::Reply& reply, const game::Chat& chat) {
  using enum chat::Kind;
  if (!chat.group) return chat.thread.empty();
  return reply.is_private.value_or(reply.kind == hint || reply.kind == wrong ||
                                   reply.kind == error || reply.kind == help);
}

class Discord final : public kit::Adapter, kit::Gateway::Dialect {
 public:
  explicit Discord(Settings settings)
      : Adapter(platform_name, settings.proxy, {.pace = settings.pace, .strict = settings.strict}),
        settings_(std::move(settings)) {}

  void open(const Host& host) override {
    site_ = host.url;
    keep_connected([this] { return gateway_.run_session(); });
  }

  bool takes_picture(const service::Push& /*push*/) const override { return settings_.pictures; }

  /// A push with a reply token answers an interaction, and goes to that path.
  awaitable<Delivery> deliver(kit::Outgoing outgoing) override {
    const service::Push& push = outgoing.push;
    json::object body = message_body(push, bot().catalogues(), site_);
    std::string path = push.reply_token;
    const bool is_callback = path.ends_with("/callback");
    const bool is_hidden = !path.empty() && is_private(push.replies.front(), push.chat);
    body["flags"] = no_previews_flag | (is_hidden ? private_flag : 0);
    if (outgoing.png) body["attachments"].emplace_array().push_back(json::object{{"id", 0}});
    if (is_callback) body = callback_of(Callback::message, std::move(body));
    if (path.empty()) {
      std::string channel = push.chat.group ? kit::native_id(push.chat) : push.chat.thread;
      if (channel.empty()) {
        const json::object user{{"recipient_id", kit::native_id(push.chat)}};
        const auto opened = co_await call("POST", "/users/@me/channels", user);
        if (!opened.ok()) co_return judge(opened);
        channel = net::url_encode(opened["id"].id());
      }
      path = fmt::format("/channels/{}/messages", channel);
      // With these, Discord drops a second copy.
      body["nonce"] =
          net::sha1_hex(push.id + chat::joined_text(push.replies)).substr(0, nonce_characters);
      body["enforce_nonce"] = true;
    }
    const std::vector<net::Field> fields(1, net::Field{"payload_json", json::serialize(body)});
    auto request = outgoing.png
                       ? kit::picture_post(api_.url + path, fields, "files[0]", *outgoing.png)
                       : api_.request("POST", path, body);
    co_return judge(co_await api_.send(std::move(request)));
  }

  awaitable<std::vector<Finding>> check_online() override {
    constexpr std::int64_t content_flags = (1 << 18) | (1 << 19);
    const auto login = co_await log_in({});
    std::vector<Finding> findings;
    findings.push_back({!login.url.empty(),
                        login.url.empty() ? login.failure.fault : "discord.token is accepted"});
    if (login.url.empty()) co_return findings;
    const auto response = co_await call("GET", "/applications/@me");
    if (response.ok() && (response["flags"].number() & content_flags) == 0)
      findings.push_back({true, intent_advice});
    co_return findings;
  }

 private:
  static json::object callback_of(Callback type, json::object data) {
    return {{"type", static_cast<int>(type)}, {"data", std::move(data)}};
  }

  awaitable<kit::JsonResponse> call(const std::string& method, const std::string& path,
                                    const json::value& body = {}) const {
    return api_.fetch(api_.request(method, path, body));
  }

  awaitable<kit::Gateway::Login> log_in(const std::string& resume_url) override {
    kit::Gateway::Login login{.url = resume_url, .token = settings_.token};
    login.identity["intents"] = intents_;
    login.identity["properties"] = {{"os", "linux"}, {"browser", "bot24"}, {"device", "bot24"}};
    if (login.url.empty()) {
      const auto response = co_await call("GET", "/gateway/bot");
      const auto limit = response["session_start_limit"];
      if (limit["remaining"].is_number() && limit["remaining"].number() < logins_in_reserve) {
        login.failure = {
            "the day's logins are nearly used up, so the bot waits for new ones", false,
            std::chrono::ceil<std::chrono::seconds>(game::Duration{limit["reset_after"].number()})};
        co_return login;
      }
      login.url = response["url"].text();
      login.failure = {response.ok() ? "discord.api_url names no gateway" : judge(response).cause};
      login.failure.is_last = response.status == 401;
    }
    if (!login.url.empty()) login.url += "?v=10&encoding=json";
    co_return login;
  }

  kit::Gateway::Ending on_close(int code) override {
    if (code == 4004) return {false, {.fault = token_fault, .is_last = true}};
    if (code == 4014 && std::exchange(intents_, basic_intents) != basic_intents)
      return {false, {intent_advice}};
    if (code >= 4010 && code <= 4014) {
      return {false,
              {.fault = fmt::format("the gateway refuses this bot for good (close code {})", code),
               .is_last = true}};
    }
    return {code != 4003 && code != 4007 && code != 4009};
  }

  awaitable<void> on_event(const json::value& frame) override {
    const auto type = JsonView(frame)["t"].text();
    const auto event = JsonView(frame)["d"];
    events_.note(type, event);
    if (type == "READY") async::spawn(strand(), register_commands(event["application"]["id"].id()));
    if (type == "INTERACTION_CREATE") {
      if (auto interaction = read_interaction(event, settings_.strict))
        async::spawn(strand(), answer(std::move(*interaction)));
    }
    auto message = type == "MESSAGE_CREATE" ? events_.read_message(event) : std::nullopt;
    if (message) co_await post(std::move(*message));
  }

  awaitable<void> register_commands(std::string application) {
    const json::value commands = slash_commands(bot().catalogues());
    const auto path = fmt::format("/applications/{}/commands", net::url_encode(application));
    // A PUT would remove the commands of another program with the same token.
    auto registering =
        settings_.strict ? call("POST", path, commands.at(0)) : call("PUT", path, commands);
    const auto response = co_await std::move(registering);
    if (!response.ok())
      note("the slash commands could not be registered: " + judge(response).cause);
  }

  awaitable<void> answer(Interaction interaction) {
    const chat::Catalogue& catalogue = bot().catalogues()[interaction.message.language];
    if (!interaction.form_id.empty()) {
      co_await call("POST", interaction.callback_path,
                    callback_of(Callback::form, answer_form(interaction.form_id, catalogue)));
      co_return;
    }
    service::Push push{.id = interaction.message.id, .chat = interaction.message.chat};
    async::Wakeup played(strand());
    bool was_deferred = false;
    co_await async::both(async::store_in(push.replies, play(interaction.message, played)),
                         async::store_in(was_deferred, defer_if_slow(interaction, played)));
    if (push.replies.empty())
      push.replies.push_back({chat::Kind::error, catalogue.say("discord.nothing")});

    // What has waited for the channel comes behind the answer, and is for everyone.
    service::Push for_all = push;
    const bool is_hidden = is_private(push.replies.front(), push.chat);
    if (is_hidden && push.chat.group) {
      push.replies.resize(1);
      for_all.replies.erase(for_all.replies.begin());
    }
    push.reply_token = was_deferred ? interaction.follow_up_path : interaction.callback_path;
    auto delivery = co_await send(push);
    // After a private deferral, the first follow-up is private too.
    const bool was_seen_by_all = !is_hidden && !was_deferred && delivery.result == Result::sent;
    if (push.chat.group && !was_seen_by_all && !for_all.replies.empty()) {
      if (delivery.result == Result::sent && is_hidden)
        for_all.reply_token = interaction.follow_up_path;
      delivery = co_await send(for_all);
    }
    if (delivery.result != Result::sent) note("an interaction got no answer: " + delivery.cause);
  }

  awaitable<chat::Replies> play(chat::Message message, async::Wakeup& played) {
    chat::Replies replies;
    try {
      replies = co_await receive(std::move(message));
    } catch (const async::Overloaded& busy) {
      note(busy.what());
    }
    played.send();
    co_return replies;
  }

  awaitable<bool> defer_if_slow(const Interaction& interaction, async::Wakeup& played) {
    if (co_await played.wait(time_to_answer)) co_return false;
    const json::object data{{"flags", private_flag}};
    co_await call("POST", interaction.callback_path, callback_of(Callback::deferred, data));
    co_return true;
  }

  const Settings settings_;
  const kit::JsonApi api_{client(),
                          "discord.api_url",
                          settings_.api_url,
                          {{"Authorization", "Bot " + settings_.token},
                           {"User-Agent", "DiscordBot (bot24, " BOT24_VERSION ")"}}};
  std::string site_;
  // These three belong to the strand.
  kit::Gateway gateway_{*this, *this};
  EventReader events_;
  int intents_ = basic_intents | content_intent;
};

}  // namespace

std::unique_ptr<Platform> configure(service::Config& config) {
  Settings settings{.token = config.text("discord.token"),
                    .api_url = config.url("discord.api_url", "https://discord.com/api/v10"),
                    .proxy = config.url("discord.proxy", "", {"http"}),
                    .strict = config.flag("discord.strict", false),
                    .pictures = config.flag("discord.pictures", true),
                    .pace = kit::read_pace(config, platform_name, usual_pace)};
  if (settings.token.empty()) return nullptr;
  if (std::ranges::any_of(settings.token, [](char byte) { return byte <= ' ' || byte > '~'; })) {
    config.reject("discord.token",
                  "must be the token alone, with no spaces and no 'Bot' before it");
  }
  return std::make_unique<Discord>(std::move(settings));
}

}  // namespace bot24::platforms::discord
