#include <fmt/format.h>

#include "bot/async/log.hpp"
#include "bot/async/system_time.hpp"
#include "bot/platforms/kit/adapter.hpp"
#include "bot/platforms/wechat/backend.hpp"
#include "bot/platforms/wechat/content.hpp"
#include "bot/platforms/wechat/envelope.hpp"
#include "bot/platforms/wechat/incoming.hpp"
#include "bot/platforms/wechat/pusher.hpp"
#include "bot/platforms/wechat/refusal.hpp"
#include "bot/platforms/wechat/responder.hpp"
#include "bot/platforms/wechat/used_signatures.hpp"

namespace bot24::platforms::wechat {
namespace {

using net::Request;
using net::Response;

// Anyone can cause a refusal, so each cause is logged at most this often.
constexpr auto refusal_log_interval = std::chrono::seconds(5);

struct Settings {
  Keys keys;
  Account account;
  std::string forward_url;
  Responder responder;
  bool strict = false;
  bool silent_fallback = false;
};

/// The one answer, besides a reply, that shows the reader no error.
Response say_nothing() { return net::text_response(200, "success"); }

class WeChat final : public kit::Adapter {
 public:
  explicit WeChat(Settings settings)
      : Adapter(platform_name, settings.account.proxy,
                {.pace = {.at_once = 32, .merged_bytes = max_text_bytes},
                 .sends = !settings.account.app_secret.empty(),
                 .strict = settings.strict}),
        settings_(std::move(settings)),
        pusher_(client(), settings_.account, [this] { return bot().now(); }) {
    if (!settings_.forward_url.empty()) backend_.emplace(settings_.forward_url);
  }

  service::Reach reach_of(const game::Chat& /*chat*/) const override { return pusher_.reach(); }

  void open(const Host& host) override {
    const auto verify = std::bind_front(&WeChat::verify, this);
    for (const auto* path : {"/wechat", "/wechat/"}) {
      host.router.add("GET", path, std::bind_front(&WeChat::shake_hands, this), verify);
      host.router.add("POST", path, std::bind_front(&WeChat::respond, this), verify);
    }
  }

  awaitable<service::Delivery> deliver(kit::Outgoing outgoing) override {
    return pusher_.send(outgoing.push.chat.id,
                        to_content(outgoing.push.replies, settings_.responder.links));
  }

  awaitable<std::vector<Finding>> check_online() override {
    Finding finding{true, "wechat.token is checked only by saving the URL in WeChat's console"};
    if (!settings_.account.app_secret.empty()) finding = co_await pusher_.check_credentials();
    std::vector<Finding> findings(1, finding);
    if (backend_) {
      const auto now = async::system_time();
      findings.push_back(co_await backend_->check(settings_.keys, now));
    }
    co_return findings;
  }

 private:
  std::optional<Response> verify(const Request& head) try {
    verify_query(head.query, settings_.keys, bot().now());
    return std::nullopt;
  } catch (const Refusal& refusal) {
    return turn_down(refusal);
  }

  /// With a key the bot reads only what `msg_signature` covers, but a backend gets the whole body.
  void claim_signature(const Request& request, std::string_view content) {
    if (!settings_.keys.cipher || backend_) used_signatures_.claim(request.query, content);
  }

  awaitable<Response> shake_hands(const Request& request) {
    const auto echo = request.query.find("echostr");
    try {
      claim_signature(request, fmt::format("handshake {}", echo.value_or("")));
      if (!echo) throw Refusal::malformed("the handshake has no echostr");
    } catch (const Refusal& refusal) {
      co_return turn_down(refusal);
    }
    log::info("wechat: answered the console's handshake");
    bot().note_success(platform_name);
    auto response = net::text_response(200, std::string(*echo));
    response.headers.add("X-Content-Type-Options", "nosniff");
    co_return response;
  }

  awaitable<Response> respond(const Request& request) {
    try {
      // First, since a request that is refused has shown its signature too.
      claim_signature(request, request.body);
      const auto fields = open_envelope(request, settings_.keys);
      if (auto message = to_message(fields)) {
        bot().note_message(platform_name);
        message->silent_fallback = settings_.silent_fallback;
        const auto content = co_await settings_.responder.answer(bot(), std::move(*message));
        if (content) co_return content->empty() ? say_nothing() : reply_to(fields, *content);
      }
    } catch (const Refusal& refusal) {
      co_return turn_down(refusal);
    }
    if (!backend_) co_return say_nothing();
    auto answer = co_await backend_->forward(request);
    if (answer.fault.empty()) co_return Response(std::move(answer));
    note("a message was not forwarded: " + answer.fault, Remedy::check_backend);
    co_return say_nothing();
  }

  Response reply_to(const Fields& fields, std::string_view content) const {
    const auto now = bot().now();
    auto xml = write_xml({{"ToUserName", fields["FromUserName"]},
                          {"FromUserName", fields["ToUserName"]},
                          {.name = "CreateTime", .text = unix_seconds(now), .number = true},
                          {"MsgType", "text"},
                          {"Content", content}});
    return net::make_response(200, "application/xml; charset=utf-8",
                              seal(std::move(xml), settings_.keys, now));
  }

  Response turn_down(const Refusal& refusal) {
    const auto fault = fmt::format("refused a request with {}: {}", refusal.status, refusal.what());
    refusals_.note("wechat: " + fault);
    bot().note_fault(platform_name, fault, refusal.remedy);
    return net::text_response(refusal.status, refusal.what());
  }

  const Settings settings_;
  Pusher pusher_;
  std::optional<Backend> backend_;
  UsedSignatures used_signatures_;
  async::FaultLog refusals_{refusal_log_interval};
};

}  // namespace

std::unique_ptr<Platform> configure(service::Config& config) {
  Settings settings{
      .keys = {.token = config.text("wechat.token")},
      .account = read_account(config),
      // Taken as written: to a backend, a last slash makes another route.
      .forward_url =
          config.url("wechat.forward_url").empty() ? "" : config.text("wechat.forward_url"),
      .silent_fallback = config.choice("wechat.fallback", {"help", "silent"}) == "silent"};
  const auto& account = settings.account;

  const bool forwards = !settings.forward_url.empty();
  settings.strict = config.flag("wechat.strict", forwards);
  if (forwards && !settings.strict) {
    config.reject(
        "wechat.strict",
        "cannot be false with wechat.forward_url, or the game would take that backend's messages");
  }
  if (forwards && !config.text("wechat.welcome").empty()) {
    config.reject("wechat.welcome",
                  "would keep follows from wechat.forward_url: let that backend greet");
  }

  if (const auto aes_key = config.text("wechat.aes_key"); !aes_key.empty()) {
    settings.keys.cipher = Cipher::make(aes_key, account.app_id);
    if (!settings.keys.cipher) {
      config.reject("wechat.aes_key", "must be the console's EncodingAESKey, of 43 characters");
    }
    if (account.app_id.empty()) config.reject("wechat.aes_key", "needs wechat.app_id");
  }
  if (!account.app_secret.empty() && account.app_id.empty()) {
    config.reject("wechat.app_secret", "needs wechat.app_id");
  }
  const bool links = config.flag("wechat.links", true);
  settings.responder = {read_fixed_replies(config), links, forwards};
  if (settings.keys.token.empty()) {
    if (!account.app_id.empty()) log::warn("wechat: off, since wechat.token is not set");
    return nullptr;
  }
  return std::make_unique<WeChat>(std::move(settings));
}

}  // namespace bot24::platforms::wechat
