#include <fmt/format.h>

#include <boost/thread/synchronized_value.hpp>

#include "bot/async/number.hpp"
#include "bot/chat/links.hpp"
#include "bot/platforms/kit/access_token.hpp"
#include "bot/platforms/kit/chat_id.hpp"
#include "bot/platforms/kit/gateway.hpp"
#include "bot/platforms/kit/json_api.hpp"
#include "bot/platforms/qq/errors.hpp"
#include "bot/platforms/qq/event.hpp"
#include "bot/platforms/qq/payloads.hpp"
#include "bot/platforms/qq/reply_windows.hpp"

namespace bot24::platforms::qq {
namespace {

namespace json = boost::json;
using namespace std::chrono_literals;
using kit::JsonView;
using service::Delivery;
using Result = Delivery::Result;

// QQ names no limit for replies. It takes 30 messages a minute in which the bot speaks first.
constexpr service::Pace usual_pace{
    .direct = 1s, .group = 1s, .overall = 50ms, .merged_bytes = max_reply_bytes, .daily = 2500ms};
constexpr int chat_intent = 1 << 25;
constexpr int tap_intent = 1 << 26;
constexpr std::size_t max_remembered_roles = 100'000;
/// A token is renewed only in its last minute.
constexpr auto renewal_margin = 45s;
/// The gateway's address may be asked for twice a minute.
constexpr auto address_lifetime = 60s;
constexpr auto pause_between_token_calls = 5s;
/// Windows that turn out to be closed, numbers that were used before a restart, a link, and
/// buttons.
constexpr int max_corrections = 8;

struct Settings {
  std::string app_id;
  std::string secret;
  std::string api_url;
  std::string token_url;
  std::string proxy;
  bool strict = false;
  bool buttons = true;
  bool pictures = true;
  ReplyWindows::Lengths windows;
  service::Pace pace;
};

class QQ final : public kit::Adapter, kit::Gateway::Dialect {
 public:
  explicit QQ(Settings settings)
      : Adapter(platform_name, settings.proxy,
                {.pace = settings.pace, .strict = settings.strict, .sends_pictures_apart = true}),
        settings_(std::move(settings)),
        windows_(settings_.windows) {}

  void open(const Host& /*host*/) override {
    keep_connected([this] { return gateway_.run_session(); });
  }

  bool knows_members_in_private() const override { return false; }
  bool takes_picture(const service::Push& /*push*/) const override { return settings_.pictures; }

  awaitable<Delivery> deliver(kit::Outgoing outgoing) override {
    const service::Push& push = outgoing.push;
    const auto grant = co_await token_.get();
    if (grant.token.empty()) co_return Delivery{Result::retry, grant.failure.cause};
    const auto replies = with_advice(push);
    auto text = kit::text_with_suggestions(replies);
    json::object rich = with_buttons(push.chat, replies);
    const auto path = path_to(push.chat, "messages");
    const kit::JsonApi api = api_with(grant.token);
    for (int corrections = 0;; ++corrections) {
      const auto slot = windows_.take(push.chat, push.reply_token, bot().now());
      const auto body = in_slot(rich.empty() ? plain_message(text) : rich, slot);
      const auto response = co_await api.send(api.request("POST", path, body));
      const Error error = error_of(response);
      auto delivery = judge_send(response);
      if (error == Error::stale_token) token_.forget(grant.token);
      if (delivery.result == Result::sent || response.unanswered || corrections == max_corrections)
        co_return delivery;
      if (slot && error == Error::window_closed) windows_.close(push.chat, slot->token);
      if (slot && (error == Error::window_closed || error == Error::number_used)) continue;

      if (slot) windows_.give_back(push.chat, *slot);
      // QQ refuses a whole message for an address that is not registered.
      if (error == Error::link_refused && chat::without_links(text) != text) {
        note(
            "QQ refused a link, so it goes as plain text; register server.public_url in QQ's "
            "console");
        text = chat::without_links(text);
      } else if (delivery.result == Result::refused && !rich.empty()) {
        note("a message with buttons failed, so its text goes alone: " + delivery.cause);
      } else {
        co_return delivery;
      }
      rich.clear();
    }
  }

  /// Only as a reply, since a bot may speak first so seldom.
  awaitable<Delivery> deliver_picture(const service::Push& push, const std::string& png) override {
    const auto slot = windows_.take(push.chat, push.reply_token, bot().now());
    if (!slot) co_return Delivery{};
    const auto grant = co_await token_.get();
    const kit::JsonApi api = api_with(grant.token);
    const auto upload =
        co_await api.fetch(api.request("POST", path_to(push.chat, "files"), picture_upload(png)));
    const auto file = upload["file_info"].text();
    if (file.empty()) {
      windows_.give_back(push.chat, *slot);
      co_return Delivery{Result::refused, with_code("it could not be uploaded", upload)};
    }
    const auto body = in_slot(picture_message(file), slot);
    co_return judge_send(
        co_await api.send(api.request("POST", path_to(push.chat, "messages"), body)));
  }

  awaitable<std::vector<Finding>> check_online() override {
    const auto grant = co_await request_token();
    std::string fault = grant.failure.cause;
    if (!grant.token.empty()) fault = co_await find_gateway(grant.token);
    co_return std::vector<Finding>(
        1, Finding{fault.empty(), fault.empty() ? "qq.app_id and qq.secret are accepted" : fault});
  }

 private:
  static std::string path_to(const game::Chat& chat, std::string_view what) {
    return fmt::format("/v2/{}/{}/{}", chat.group ? "groups" : "users",
                       net::url_encode(kit::native_id(chat)), what);
  }

  static json::object in_slot(json::object body, const std::optional<ReplyWindows::Slot>& slot) {
    if (!slot) return body;
    const auto space = slot->token.find(' ');
    body[slot->token.substr(0, space)] = slot->token.substr(space + 1);
    body["msg_seq"] = slot->number;
    return body;
  }

  chat::Replies with_advice(const service::Push& push) const {
    auto replies = push.replies;
    for (auto& reply : replies) {
      const wording::Catalogue& catalogue = bot().catalogues()[reply.language];
      if (reply.kind == chat::Kind::subscribed)
        reply.text += "\n" + catalogue.say("qq.pushes_may_wait");
      if (reply.shows_cards && !reply.private_answer && needs_mention(push.chat))
        reply.text += "\n" + catalogue.say("qq.answer_with_mention");
    }
    return replies;
  }

  bool needs_mention(const game::Chat& chat) const {
    return chat.group && !open_groups_->contains(chat.id);
  }

  /// Empty if it would have no button.
  json::object with_buttons(const game::Chat& chat, const chat::Replies& replies) const {
    if (!settings_.buttons) return {};
    const auto dealt = std::ranges::find(replies, chat::Kind::round_started, &chat::Reply::kind);
    const bool offers_mention = dealt != replies.end() && needs_mention(chat);
    return message_with_buttons(
        replies, offers_mention ? bot().catalogues()[dealt->language].say("qq.answer") : "", tap_);
  }

  kit::JsonApi api_with(const std::string& token) {
    return {client(), "qq.api_url", settings_.api_url, {{"Authorization", "QQBot " + token}}};
  }

  awaitable<kit::AccessToken::Grant> request_token() {
    const kit::JsonApi api{client(), "qq.token_url", settings_.token_url};
    const json::object credentials{{"appId", settings_.app_id}, {"clientSecret", settings_.secret}};
    const auto response = co_await api.fetch(api.request("POST", "", credentials));
    const Error error = error_of(response);
    kit::AccessToken::Grant grant{response["access_token"].text()};
    if (!grant.token.empty()) {
      const std::chrono::seconds lifetime{
          parse_number<int>(response["expires_in"].id()).value_or(0)};
      grant.lifetime = std::max<std::chrono::seconds>(lifetime - renewal_margin, 1s);
    } else if (error == Error::wrong_credentials) {
      grant.failure = {Result::hold, with_code("qq.app_id or qq.secret is refused", response)};
    } else if (error == Error::too_fast) {
      grant.failure = {Result::retry, with_code("qq.token_url asks for a slower pace", response)};
      grant.lifetime = pause_between_token_calls;
    } else if (error != Error::none) {
      grant.failure = {Result::retry, with_code("qq.token_url failed", response)};
    } else {
      grant.failure = {Result::retry,
                       response.ok() ? "qq.token_url gave no token" : response.fault};
    }
    co_return grant;
  }

  /// What went wrong, or nothing.
  awaitable<std::string> find_gateway(std::string token) {
    const kit::JsonApi api = api_with(token);
    const auto response = co_await api.fetch(api.request("GET", "/gateway"));
    if (const auto url = response["url"].text(); !url.empty()) {
      gateway_url_ = url;
      co_return "";
    }
    const Error error = error_of(response);
    if (error == Error::stale_token) token_.forget(token);
    if (error == Error::address_not_allowed) co_return with_code(address_fault, response);
    if (response.status == 0) co_return response.fault;
    co_return with_code(fmt::format("QQ names no gateway, with status {}", response.status),
                        response);
  }

  awaitable<kit::Gateway::Login> log_in(const std::string& /*resume_url*/) override {
    const auto grant = co_await token_.get();
    kit::Gateway::Login login{.token = "QQBot " + grant.token, .failure = {grant.failure.cause}};
    if (grant.token.empty()) co_return login;
    login_token_ = grant.token;
    if (gateway_url_.empty() || bot().now() >= asked_for_gateway_at_ + address_lifetime) {
      asked_for_gateway_at_ = bot().now();
      login.failure.fault = co_await find_gateway(grant.token);
      login.failure.retry_after = address_lifetime / 2;
    }
    login.url = gateway_url_;
    login.identity["intents"] =
        chat_intent | (settings_.buttons && tap_ == Tap::calls_back ? tap_intent : 0);
    login.identity["shard"] = {0, 1};
    co_return login;
  }

  kit::Gateway::Ending on_close(int code) override {
    if (code == 4914 || code == 4915) {
      const auto* state =
          code == 4914 ? "is offline; publish it, or set qq.api_url to the sandbox's, and restart"
                       : "is banned";
      return {false,
              {.fault = fmt::format("QQ says that this bot {} (close code {})", state, code),
               .is_last = true}};
    }
    if ((code == 4013 || code == 4014) && settings_.buttons &&
        tap_.exchange(Tap::fills_input) == Tap::calls_back)
      return {false, {"this bot may not take taps, so its buttons only fill in their commands"}};
    if (code == 4013 || code == 4014) {
      return {false,
              {.fault = fmt::format("this bot may not take group and direct messages; allow them "
                                    "in QQ's console, and restart (close code {})",
                                    code),
               .is_last = true}};
    }
    if (code == 4008) return {true, {"the gateway asks for a slower pace", false, 60s}};
    if (code == 4004) token_.forget(login_token_);
    // QQ's table says to resume after 4009, unlike Discord's.
    return {code != 4004 && code != 4006 && code != 4007 && (code < 4900 || code > 4913)};
  }

  awaitable<void> on_event(const json::value& frame) override {
    auto message = read_event(JsonView(frame));
    if (!message) co_return;
    if (message->is_for_this_bot) async::spawn(strand(), acknowledge_tap(message->id));
    if (message->chat.group) keep_or_recall_role(*message);
    if (message->chat.group && message->event == chat::Event::text && !message->addressed)
      open_groups_->insert(message->chat.id);
    if (message->event == chat::Event::left) open_groups_->erase(message->chat.id);
    windows_.open(message->chat, message->reply_token, bot().now());
    co_await post(std::move(*message));
  }

  awaitable<void> acknowledge_tap(std::string id) {
    const auto grant = co_await token_.get();
    const kit::JsonApi api = api_with(grant.token);
    const json::object success{{"code", 0}};
    co_await api.fetch(api.request("PUT", "/interactions/" + net::url_encode(id), success));
  }

  /// A tap tells no role, so its sender has that of their last message, or else is a member.
  void keep_or_recall_role(chat::Message& message) {
    const std::string member = message.chat.id + " " + message.user.id;
    if (roles_.size() >= max_remembered_roles) roles_.clear();
    if (message.is_for_this_bot) {
      message.user.role = roles_.try_emplace(member, game::Role::member).first->second;
    } else if (message.event == chat::Event::text) {
      roles_[member] = message.user.role;
    }
  }

  const Settings settings_;
  std::atomic<Tap> tap_ = Tap::calls_back;
  ReplyWindows windows_;
  kit::AccessToken token_{[this] { return request_token(); }, [this] { return bot().now(); }};
  /// The groups that let the bot read every message.
  boost::synchronized_value<std::set<std::string>> open_groups_;
  // These belong to the strand.
  kit::Gateway gateway_{*this, *this};
  std::string gateway_url_;
  game::Instant asked_for_gateway_at_;
  std::string login_token_;
  std::map<std::string, game::Role> roles_;
};

}  // namespace

std::unique_ptr<Platform> configure(service::Config& config) {
  const auto window = [&](const std::string& key, std::int64_t usual) {
    return std::chrono::seconds{config.number(key, usual, 1, 86'400)};
  };
  Settings settings{
      .app_id = config.id("qq.app_id"),
      .secret = config.text("qq.secret"),
      .api_url = config.url("qq.api_url", "https://api.bot.qq.com"),
      .token_url = config.url("qq.token_url", "https://api.bot.qq.com/app/getAppAccessToken"),
      .proxy = config.url("qq.proxy", "", {"http"}),
      .strict = config.flag("qq.strict", false),
      .buttons = config.flag("qq.buttons", true),
      .pictures = config.flag("qq.pictures", true),
      .windows = {window("qq.group_window_seconds", 300), window("qq.direct_window_seconds", 3600)},
      .pace = kit::read_pace(config, platform_name, usual_pace)};
  settings.pace.daily =
      game::Duration{config.number("qq.daily_interval_ms", usual_pace.daily.count(), 0, 60'000)};
  if (settings.app_id.empty() && settings.secret.empty()) return nullptr;
  if (settings.secret.empty()) config.reject("qq.app_id", "needs qq.secret");
  if (settings.app_id.empty()) config.reject("qq.secret", "needs qq.app_id");
  return std::make_unique<QQ>(std::move(settings));
}

}  // namespace bot24::platforms::qq
