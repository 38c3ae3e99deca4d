#include "bot/platforms/onebot/onebot.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>

#include "bot/net/crypto.hpp"
#include "bot/net/router.hpp"
#include "bot/platforms/onebot/event.hpp"
#include "bot/platforms/onebot/messenger.hpp"
#include "bot/platforms/relay/chat_id.hpp"
#include "bot/platforms/relay/inbox.hpp"
#include "bot/service/fault_log.hpp"

namespace bot24::platforms::onebot {
namespace {

namespace json = boost::json;
using namespace std::chrono_literals;
using net::Request;
using net::Response;
using relay::JsonView;

// QQ publishes no limit, and bans accounts that seem too quick.
constexpr service::Pace usual_pace{.overall = 1s};
constexpr auto socket_topic = "onebot socket";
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
  bool pictures = true;
  service::Pace pace;
};

bool is_number(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

/// The standard has `Bearer` and the query; go-cqhttp writes `Token`.
std::string_view token_of(const Request& request) {
  const auto header = request.headers.get("Authorization");
  return header.empty() ? request.query.get("access_token") : header.substr(header.find(' ') + 1);
}

class OneBot final : public Platform {
 public:
  explicit OneBot(Settings settings)
      : settings_(std::move(settings)),
        actions_(settings_.api_url, settings_.access_token, settings_.proxy) {}

  std::string name() const override { return platform_name; }

  void start(const Host& host) override {
    bot_ = &host.bot;
    inbox_.emplace(host.executor);
    messenger_.emplace(actions_, host.bot, settings_.pace, settings_.pictures,
                       !settings_.api_url.empty() || settings_.secret.empty(),
                       [this](const game::Chat& chat) { return serves(chat); });
    if (!settings_.api_url.empty() || !settings_.access_token.empty()) {
      host.bot.add_sender(platform_name, *messenger_);
    }
    if (!settings_.secret.empty()) {
      host.router.add("POST", "/onebot",
                      [this](const Request& request) { return receive(request); });
    }
    if (settings_.access_token.empty()) return;
    host.bot.peers().listen(socket_topic,
                            {.on_news = [this](auto, const auto&) { messenger_->expect_calls(); },
                             .on_change = [this] { tell_of_socket(); }});
    host.router.add_socket(
        "/onebot", {.refuse = [this](const Request& request) { return check_token(request); },
                    .serve = [this](const Request& request,
                                    auto socket) { return serve(request, std::move(socket)); },
                    .limits = socket_limits});
  }

  void stop() override { inbox_->finish(); }

  awaitable<std::vector<Finding>> check_online() override {
    Finding finding{true, "OneBot's credentials are checked when its implementation connects"};
    if (!settings_.api_url.empty()) {
      const auto answer = co_await actions_.call("", "get_login_info", json::object());
      finding.ok = answer.status == Answer::Status::ok;
      finding.text = finding.ok ? "onebot.api_url answers for the QQ account " +
                                      JsonView(answer.body)["data"]["user_id"].id()
                                : "onebot: " + answer.fault;
    }
    co_return std::vector<Finding>(1, finding);
  }

 private:
  /// A replica without the socket must know of it, or it would hold its pushes for a next reply.
  void tell_of_socket() {
    if (messenger_->reach() == service::Reach::always) bot_->peers().tell(socket_topic, {});
  }

  awaitable<std::optional<Response>> check_token(const Request& request) {
    const auto token = token_of(request);
    if (token.empty()) {
      co_return refuse(401, "it has no token: give the implementation onebot.access_token");
    }
    if (!net::secrets_equal(token, settings_.access_token)) {
      co_return refuse(403, "its token is not onebot.access_token");
    }
    co_return std::nullopt;
  }

  awaitable<void> serve(const Request& request, std::shared_ptr<net::WebSocket> socket) {
    const auto line = std::make_shared<relay::Line>(std::move(socket));
    const std::string account(request.headers.get("X-Self-ID"));
    const auto shown = is_number(account) ? account : "without a number";
    messenger_->expect_calls();
    tell_of_socket();
    if (!boost::iequals(request.headers.get("X-Client-Role"), "Event")) {
      actions_.attach(account, line);
      bot_->retry_now(platform_name);
    }
    spdlog::info("onebot: the QQ account {} connected", shown);
    for (;;) {
      auto frame = co_await line->receive();
      if (!frame) break;
      if (const auto echo = JsonView(*frame)["echo"].id(); !echo.empty()) {
        line->answer(echo, std::move(*frame));
      } else if (auto message = read(JsonView(*frame))) {
        auto chat = message->chat.id;
        auto work = relay::handle_and_send(*bot_, *messenger_, std::move(*message));
        co_await inbox_->post(std::move(chat), std::move(work));
      }
    }
    actions_.detach(*line);
    spdlog::info("onebot: the QQ account {} disconnected", shown);
  }

  awaitable<Response> receive(const Request& request) {
    const auto signature = request.headers.get("X-Signature");
    if (signature.empty()) {
      co_return refuse(403, "it has no X-Signature: give the implementation onebot.secret");
    }
    if (!net::secrets_equal(signature,
                            "sha1=" + net::hmac_sha1_hex(settings_.secret, request.body))) {
      co_return refuse(403, "its X-Signature was not made with onebot.secret");
    }
    const auto event = relay::parse_json(request.body);
    if (!event.is_object()) co_return refuse(400, "its body is not a JSON object");

    chat::Replies replies;
    if (auto message = read(JsonView(event))) {
      // Only a message can have a quick reply.
      const bool is_notice = message->event == chat::Event::arrived;
      if (actions_.can_call()) {
        message->route = is_notice ? chat::Route::outbox : chat::Route::outbox_if_changed;
      }
      auto chat = message->chat.id;
      co_await inbox_->run(std::move(chat), handle_into(std::move(*message), replies));
    }
    co_return quick_reply(replies);
  }

  awaitable<void> handle_into(chat::Message message, chat::Replies& replies) {
    replies = co_await bot_->handle(std::move(message));
  }

  static Response quick_reply(const chat::Replies& replies) {
    if (replies.empty()) return {.status = 204};
    json::object body;
    body["reply"] = text_segments(replies);
    body["at_sender"] = false;
    return net::json_response(200, std::move(body));
  }

  std::optional<chat::Message> read(JsonView event) {
    auto incoming = read_event(event);
    if (!incoming || !serves(incoming->message.chat)) return std::nullopt;
    auto& [message, quoted] = *incoming;
    if (!quoted.empty() && messenger_->sent_lately(quoted)) message.addressed = true;
    // QQ adds a mention to every reply, and people also reply to a round just to talk about it.
    message.silent_fallback = message.chat.group ? !quoted.empty() : settings_.silent_fallback;
    return std::move(message);
  }

  bool serves(const game::Chat& chat) const {
    if (!chat.group) return settings_.direct;
    return !settings_.groups || std::ranges::count(*settings_.groups, relay::native_id(chat)) > 0;
  }

  Response refuse(int status, std::string_view cause) {
    faults_.note(fmt::format("onebot: refused a request with {}: {}", status, cause));
    return net::error_response(status, cause);
  }

  const Settings settings_;
  Actions actions_;
  service::Bot* bot_ = nullptr;
  std::optional<Messenger> messenger_;
  std::optional<relay::Inbox> inbox_;
  service::FaultLog faults_;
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
      .pictures = config.flag("onebot.pictures", true),
      .pace = relay::read_pace(config, platform_name, usual_pace)};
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
    spdlog::warn("onebot: off, since neither onebot.secret nor onebot.access_token is set");
  }
  return nullptr;
}

}  // namespace bot24::platforms::onebot
