#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/circular_buffer.hpp>

#include "bot/async/log.hpp"
#include "bot/net/crypto.hpp"
#include "bot/platforms/kit/adapter.hpp"
#include "bot/platforms/kit/chat_id.hpp"
#include "bot/platforms/onebot/actions.hpp"
#include "bot/platforms/onebot/event.hpp"

namespace bot24::platforms::onebot {
namespace {

namespace json = boost::json;
using namespace std::chrono_literals;
using kit::JsonView;
using net::Request;
using net::Response;
using service::Delivery;
using Result = Delivery::Result;
using SentIds = boost::circular_buffer<std::string>;

// QQ publishes no limit, and bans accounts that seem too quick.
constexpr service::Pace usual_pace{.overall = 1s, .merged_bytes = chat::usual_reply_bytes};
constexpr auto socket_topic = "onebot socket";
constexpr std::size_t sent_ids_kept = 512;
// A forwarded conversation comes as one event.
constexpr net::SocketLimits socket_limits{.max_message_bytes = std::size_t{4} * 1024 * 1024,
                                          .max_queued_bytes = std::size_t{8} * 1024 * 1024};

struct Settings {
  std::string secret;
  std::string access_token;
  std::string api_url;
  std::string proxy;
  std::optional<std::vector<std::string>> groups;
  bool direct = true;
  bool silent_fallback = false;
  bool strict = false;
  bool pictures = true;
  service::Pace pace;
};

bool is_number(std::string_view text) {
  return !text.empty() && boost::all(text, boost::is_digit());
}

/// The standard has `Bearer` and the query; go-cqhttp writes `Token`.
std::string_view token_of(const Request& request) {
  const auto header = request.headers.get("Authorization");
  return header.empty() ? request.query.get("access_token") : header.substr(header.find(' ') + 1);
}

std::string echo_of(JsonView frame) { return frame["echo"].id(); }

json::object segment(std::string_view type, std::string_view key, std::string_view value) {
  return {{"type", type}, {"data", json::object{{key, value}}}};
}

/// In a text segment, no name is read as a CQ code.
json::array to_segments(const chat::Replies& replies, const std::optional<std::string>& png) {
  json::array segments;
  if (png) segments.push_back(segment("image", "file", "base64://" + net::base64_encode(*png)));
  segments.push_back(segment("text", "text", kit::text_without_buttons(replies)));
  return segments;
}

kit::Capabilities capabilities_of(const Settings& settings) {
  return {.pace = settings.pace,
          .sends = !settings.api_url.empty() || !settings.access_token.empty(),
          // No retcode tells a muted bot from a busy one.
          .vague_refusals = true,
          .strict = settings.strict};
}

class OneBot final : public kit::Adapter {
 public:
  explicit OneBot(Settings settings)
      : Adapter(platform_name, settings.proxy, capabilities_of(settings)),
        settings_(std::move(settings)),
        actions_(client(), settings_.api_url, settings_.access_token),
        expects_calls_(!settings_.api_url.empty() || settings_.secret.empty()) {}

  void open(const Host& host) override {
    if (!settings_.secret.empty()) {
      host.router.add("POST", "/onebot", std::bind_front(&OneBot::respond, this),
                      std::bind_front(&OneBot::require_signature, this));
    }
    if (settings_.access_token.empty()) return;
    bot().peers().listen(socket_topic,
                         {.on_news = [this](auto, const auto&) { expects_calls_ = true; },
                          .on_change = [this] { tell_of_socket(); }});
    host.router.add_socket("/onebot", {.refuse = std::bind_front(&OneBot::check_token, this),
                                       .serve = std::bind_front(&OneBot::serve, this),
                                       .limits = socket_limits});
  }

  service::Reach reach_of(const game::Chat& /*chat*/) const override {
    return expects_calls_ ? service::Reach::always : service::Reach::never;
  }

  bool can_send_here() const override { return actions_.can_call(); }

  bool takes_picture(const service::Push& push) const override {
    return settings_.pictures && actions_.can_call() && serves(push.chat);
  }

  awaitable<Delivery> deliver(kit::Outgoing outgoing) override {
    const auto& chat = outgoing.push.chat;
    // Such a chat cannot unsubscribe by itself, since it is no longer heard.
    if (!serves(chat)) {
      co_return Delivery{Result::gone, "onebot.groups or onebot.direct leaves its chat out"};
    }
    const auto id = kit::native_id(chat);
    const auto number = kit::parse_json(id);
    json::object parameters;
    parameters[chat.group ? "group_id" : "user_id"] = number.is_int64() ? number : json::value(id);
    parameters["message"] = to_segments(outgoing.push.replies, outgoing.png);
    const auto* action = chat.group ? "send_group_msg" : "send_private_msg";
    const auto result =
        co_await actions_.call(outgoing.push.reply_token, action, std::move(parameters));
    if (result.delivery.result == Result::sent) {
      sent_ids_->push_back(result.data()["message_id"].id());
    }
    co_return result.delivery;
  }

  awaitable<std::vector<Finding>> check_online() override {
    Finding finding{true, "OneBot's credentials are checked when its implementation connects"};
    if (!settings_.api_url.empty()) {
      const auto result = co_await actions_.call("", "get_login_info", json::object());
      finding.ok = result.delivery.result == Result::sent;
      finding.text =
          finding.ok ? "onebot.api_url answers for the QQ account " + result.data()["user_id"].id()
                     : "onebot: " + result.delivery.cause;
    }
    co_return std::vector<Finding>(1, finding);
  }

 private:
  /// A replica without the socket must know of it, or it would hold its pushes for a next reply.
  void tell_of_socket() {
    if (expects_calls_) bot().peers().tell(socket_topic, {});
  }

  awaitable<std::optional<Response>> check_token(const Request& request) {
    const auto token = token_of(request);
    if (token.empty()) {
      co_return refuse(401, "it has no token: give the implementation onebot.access_token");
    }
    if (net::secrets_equal(token, settings_.access_token)) co_return std::nullopt;
    co_return refuse(403, "its token is not onebot.access_token");
  }

  awaitable<void> serve(const Request& request, std::shared_ptr<net::WebSocket> accepted) {
    const auto socket = std::make_shared<kit::RpcSocket>(std::move(accepted), echo_of);
    const std::string account(request.headers.get("X-Self-ID"));
    const auto shown = is_number(account) ? account : "without a number";
    expects_calls_ = true;
    tell_of_socket();
    if (!boost::iequals(request.headers.get("X-Client-Role"), "Event")) {
      actions_.attach(account, socket);
      bot().retry_now(platform_name);
    }
    log::info("onebot: the QQ account {} connected", shown);
    note_connected();
    while (const auto event = co_await socket->next_event()) {
      if (auto message = read(JsonView(*event))) co_await post(std::move(*message));
    }
    actions_.detach(socket);
    log::info("onebot: the QQ account {} disconnected ({})", shown, socket->close_reason());
  }

  /// It signs the body, so the head shows only whether there is one.
  std::optional<Response> require_signature(const Request& head) {
    if (!head.headers.get("X-Signature").empty()) return std::nullopt;
    return refuse(403, "it has no X-Signature: give the implementation onebot.secret");
  }

  awaitable<Response> respond(const Request& request) {
    const auto expected = "sha1=" + net::hmac_sha1_hex(settings_.secret, request.body);
    if (!net::secrets_equal(request.headers.get("X-Signature"), expected)) {
      co_return refuse(403, "its X-Signature was not made with onebot.secret");
    }
    const auto event = kit::parse_json(request.body);
    if (!event.is_object()) co_return refuse(400, "its body is not a JSON object");

    chat::Replies replies;
    if (auto message = read(JsonView(event))) {
      // Lagrange discards the response, so that is the last resort.
      if (actions_.can_call()) message->route = chat::Route::outbox;
      replies = co_await receive(std::move(*message));
    }
    if (replies.empty()) co_return Response{.status = 204};
    json::object quick_reply;
    quick_reply["reply"] = to_segments(replies, std::nullopt);
    quick_reply["at_sender"] = false;
    co_return net::json_response(200, std::move(quick_reply));
  }

  std::optional<chat::Message> read(JsonView event) {
    auto incoming = read_event(event);
    if (!incoming || !serves(incoming->message.chat)) return std::nullopt;
    auto& [message, quoted] = *incoming;
    if (!quoted.empty())
      message.addressed |= std::ranges::count(*sent_ids_.synchronize(), quoted) > 0;
    // QQ adds a mention to every reply, and people also reply to a round just to talk about it.
    message.silent_fallback = message.chat.group ? !quoted.empty() : settings_.silent_fallback;
    return std::move(message);
  }

  bool serves(const game::Chat& chat) const {
    if (!chat.group) return settings_.direct;
    return !settings_.groups || std::ranges::count(*settings_.groups, kit::native_id(chat)) > 0;
  }

  const Settings settings_;
  Actions actions_;
  /// False while a webhook's responses may be the only way to speak. Once a socket has connected,
  /// pushes wait for one.
  std::atomic<bool> expects_calls_;
  boost::synchronized_value<SentIds> sent_ids_{SentIds(sent_ids_kept)};
};

}  // namespace

std::unique_ptr<Platform> configure(service::Config& config) {
  Settings settings{
      .secret = config.text("onebot.secret"),
      .access_token = config.text("onebot.access_token"),
      .api_url = config.url("onebot.api_url"),
      .proxy = config.url("onebot.proxy", "", {"http"}),
      .groups = config.list("onebot.groups"),
      .direct = config.flag("onebot.direct", true),
      .silent_fallback = config.choice("onebot.fallback", {"help", "silent"}) == "silent",
      .strict = config.flag("onebot.strict", false),
      .pictures = config.flag("onebot.pictures", true),
      .pace = kit::read_pace(config, platform_name, usual_pace)};
  if (settings.groups == std::vector<std::string>{"all"}) settings.groups.reset();
  if (settings.groups && !std::ranges::all_of(*settings.groups, is_number)) {
    config.reject("onebot.groups", "must be a list of QQ group numbers, or all");
  }
  if (settings.access_token.find_first_of("\r\n") != std::string::npos) {
    config.reject("onebot.access_token", "must be on one line");
  }
  if (!settings.secret.empty() || !settings.access_token.empty()) {
    return std::make_unique<OneBot>(std::move(settings));
  }
  if (!settings.api_url.empty()) {
    log::warn("onebot: off, since neither onebot.secret nor onebot.access_token is set");
  }
  return nullptr;
}

}  // namespace bot24::platforms::onebot
