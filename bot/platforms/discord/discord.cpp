#include <fmt/format.h>

#include <boost/thread/synchronized_value.hpp>

#include "bot/platforms/discord/errors.hpp"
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
constexpr std::size_t max_direct_channels = 100'000;
/// Below an interaction's follow-up path, the message that its deferral has put up.
constexpr auto deferral_path = "/messages/@original";

enum class Callback { message = 4, deferred = 5, form = 9 };
constexpr int no_previews_flag = 1 << 2;
constexpr int private_flag = 1 << 6;
/// Servers, their messages, and direct messages.
constexpr int basic_intents = (1 << 0) | (1 << 9) | (1 << 12);
constexpr int content_intent = 1 << 15;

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
    commands_ = slash_commands(bot().catalogues());
    if (settings_.strict) commands_.resize(1);
    keep_connected([this] { return gateway_.run_session(); });
  }

  bool takes_picture(const service::Push& /*push*/) const override { return settings_.pictures; }

  /// A push with a reply token answers an interaction, and goes to that path.
  awaitable<Delivery> deliver(kit::Outgoing outgoing) override {
    // Interactions do not count against the global limit.
    if (!outgoing.push.reply_token.empty()) co_return co_await send_to_interaction(outgoing);
    const game::Duration pause = paused_until_.load() - bot().now();
    // A longer one was reckoned before the clock was set back.
    if (pause > 0s && pause <= longest_pause) co_return Delivery{Result::retry, pace_fault, pause};
    const auto response = co_await send_to_channel(outgoing);
    auto delivery = judge_call(response);
    if (is_global_limit(response)) paused_until_ = bot().now() + delivery.retry_after;
    co_return delivery;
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

  json::object body_of(const kit::Outgoing& outgoing) const {
    json::object body = message_body(outgoing.push, bot().catalogues(), site_);
    body["flags"] = no_previews_flag;
    if (outgoing.png) body["attachments"].emplace_array().push_back(json::object{{"id", 0}});
    return body;
  }

  awaitable<kit::JsonResponse> send_body(const std::string& method, const std::string& path,
                                         const json::object& body,
                                         const std::optional<std::string>& png) const {
    if (!png) return api_.send(api_.request(method, path, body));
    const std::vector<net::Field> fields(1, net::Field{"payload_json", json::serialize(body)});
    auto request = kit::picture_post(api_.url + path, fields, "files[0]", *png);
    request.method = method;
    return api_.send(std::move(request));
  }

  awaitable<Delivery> send_to_interaction(const kit::Outgoing& outgoing) const {
    const service::Push& push = outgoing.push;
    const std::string& path = push.reply_token;
    json::object body = body_of(outgoing);
    // An edit cannot change who sees a message.
    const bool is_edit = path.ends_with(deferral_path);
    if (!is_edit && is_private(push.replies.front(), push.chat))
      body["flags"] = no_previews_flag | private_flag;
    if (path.ends_with("/callback")) body = callback_of(Callback::message, std::move(body));
    const std::string method = is_edit ? "PATCH" : "POST";
    co_return judge_call(co_await send_body(method, path, body, outgoing.png));
  }

  /// Gives the response to the send, or to the call that failed to open a direct channel.
  awaitable<kit::JsonResponse> send_to_channel(const kit::Outgoing& outgoing) {
    const service::Push& push = outgoing.push;
    const auto id = kit::native_id(push.chat);
    std::string channel = push.chat.group ? id : push.chat.thread;
    if (channel.empty()) channel = (*direct_channels_.synchronize())[id];
    if (channel.empty()) {
      const json::object user{{"recipient_id", id}};
      auto opened = co_await call("POST", "/users/@me/channels", user);
      if (!opened.ok()) {
        // Opening it twice does no harm, so a lost answer is only a passing fault.
        opened.unanswered = false;
        co_return opened;
      }
      channel = net::url_encode(opened["id"].id());
      auto known = direct_channels_.synchronize();
      if (known->size() >= max_direct_channels) known->clear();
      (*known)[id] = channel;
    }
    json::object body = body_of(outgoing);
    // With these, Discord drops a second copy.
    body["nonce"] =
        net::sha1_hex(push.id + chat::joined_text(push.replies)).substr(0, nonce_characters);
    body["enforce_nonce"] = true;
    const auto path = fmt::format("/channels/{}/messages", channel);
    co_return co_await send_body("POST", path, body, outgoing.png);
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
      login.failure = {response.ok() ? "discord.api_url names no gateway"
                                     : judge_call(response).cause};
      login.failure.retry_after = response.retry_after().value_or(0s);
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
      if (auto interaction = read_interaction(event, commands_))
        async::spawn(strand(), answer(std::move(*interaction)));
    }
    auto message = type == "MESSAGE_CREATE" ? events_.read_message(event) : std::nullopt;
    if (message) co_await post(std::move(*message));
    auto losses = events_.read_losses(type, event);
    for (auto& loss : losses) co_await post(std::move(loss));
  }

  awaitable<void> register_commands(std::string application) {
    const auto path = fmt::format("/applications/{}/commands", net::url_encode(application));
    const auto listing = path + "?with_localizations=true";
    auto response = co_await call("GET", listing);
    if (response.ok()) {
      // A PUT removes what it leaves out, and another program may have the same token.
      json::array commands = commands_;
      if (const auto* registered = response.json.if_array()) {
        std::ranges::copy_if(*registered, std::back_inserter(commands), [&](const auto& command) {
          return !is_among(commands_, JsonView(command));
        });
      }
      response = co_await call("PUT", path, commands);
    }
    if (!response.ok())
      note("the slash commands could not be registered: " + judge_call(response).cause);
  }

  awaitable<void> answer(Interaction interaction) {
    const wording::Catalogue& catalogue = bot().catalogues()[interaction.message.language];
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
    push.reply_token =
        was_deferred ? interaction.follow_up_path + deferral_path : interaction.callback_path;
    auto delivery = co_await send(push);
    // A deferral in a server is private, and so is the answer that replaces it.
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
    const bool in_server = interaction.message.chat.thread.empty();
    const json::object data{{"flags", in_server ? private_flag : 0}};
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
  json::array commands_;
  std::atomic<game::Instant> paused_until_{};
  /// By user, for those who subscribed from a server. Discord limits how fast they are opened.
  boost::synchronized_value<std::map<std::string, std::string>> direct_channels_;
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
