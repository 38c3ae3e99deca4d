#include "bot/platforms/wechat/wechat.hpp"

#include <spdlog/spdlog.h>

#include <map>
#include <mutex>

#include "bot/net/router.hpp"
#include "bot/platforms/wechat/content.hpp"
#include "bot/platforms/wechat/envelope.hpp"
#include "bot/platforms/wechat/incoming.hpp"
#include "bot/platforms/wechat/pusher.hpp"
#include "bot/platforms/wechat/refusal.hpp"

namespace bot24::platforms::wechat {
namespace {

using net::Request;
using net::Response;

// Anyone can cause a refusal, so each cause is logged at most this often.
constexpr auto refusal_log_interval = std::chrono::seconds(5);

struct Settings {
  Keys keys;
  Account account;
  bool silent_fallback = false;
  bool links = true;
};

/// The one answer, besides a reply, that shows the reader no error.
Response say_nothing() { return net::text_response(200, "success"); }

class WeChat final : public Platform {
 public:
  explicit WeChat(Settings settings) : settings_(std::move(settings)) {
    if (settings_.account.app_secret.empty()) return;
    pusher_.emplace(settings_.account, settings_.links, [this] { return bot_->now(); });
  }

  std::string name() const override { return platform_name; }

  void start(const Host& host) override {
    bot_ = &host.bot;
    if (pusher_) host.bot.add_sender(platform_name, *pusher_);
    for (const auto* path : {"/wechat", "/wechat/"}) {
      host.router.add("GET", path, [this](const Request& request) { return shake_hands(request); });
      host.router.add("POST", path, [this](const Request& request) { return receive(request); });
    }
  }

  awaitable<std::vector<Finding>> check_online() override {
    Finding finding{true, "wechat.token is checked only by saving the URL in WeChat's console"};
    if (pusher_) finding = co_await pusher_->check_credentials();
    co_return std::vector<Finding>(1, finding);
  }

 private:
  awaitable<Response> shake_hands(const Request& request) {
    try {
      verify_query(request.query, settings_.keys, bot_->now());
      const auto echo = request.query.find("echostr");
      if (!echo) throw Refusal::malformed("the handshake has no echostr");
      spdlog::info("wechat: answered the console's handshake");
      auto response = net::text_response(200, std::string(*echo));
      response.headers.add("X-Content-Type-Options", "nosniff");
      co_return response;
    } catch (const Refusal& refusal) {
      co_return refuse(refusal);
    }
  }

  awaitable<Response> receive(const Request& request) {
    try {
      const auto now = bot_->now();
      const auto fields = open_envelope(request, settings_.keys, now);
      auto message = to_message(fields);
      if (!message) co_return say_nothing();
      message->silent_fallback = settings_.silent_fallback;
      const auto replies = co_await bot_->handle(std::move(*message));
      co_return replies.empty() ? say_nothing() : reply_to(fields, replies, now);
    } catch (const Refusal& refusal) {
      co_return refuse(refusal);
    }
  }

  Response reply_to(const Fields& fields, const chat::Replies& replies, game::Instant now) const {
    auto xml = write_xml({{"ToUserName", fields["FromUserName"]},
                          {"FromUserName", fields["ToUserName"]},
                          {.name = "CreateTime", .text = unix_seconds(now), .number = true},
                          {"MsgType", "text"},
                          {"Content", to_content(replies, settings_.links)}});
    return net::make_response(200, "application/xml; charset=utf-8",
                              seal(std::move(xml), settings_.keys, now));
  }

  Response refuse(const Refusal& refusal) {
    const std::lock_guard lock(mutex_);
    const auto now = bot_->now();
    if (auto& next = next_log_[refusal.what()]; now >= next) {
      next = now + refusal_log_interval;
      spdlog::warn("wechat: refused a request with {}: {}", refusal.status, refusal.what());
    }
    return net::text_response(refusal.status, refusal.what());
  }

  const Settings settings_;
  std::optional<Pusher> pusher_;
  service::Bot* bot_ = nullptr;

  std::mutex mutex_;
  std::map<std::string, game::Instant> next_log_;
};

}  // namespace

std::unique_ptr<Platform> configure(service::Config& config) {
  Settings settings{
      .keys = {.token = config.text("wechat.token")},
      .account = {.app_id = config.text("wechat.app_id"),
                  .app_secret = config.text("wechat.app_secret"),
                  .api_url = config.url("wechat.api_url", "https://api.weixin.qq.com"),
                  .proxy = config.url("wechat.proxy", "", {"http"})},
      .silent_fallback = config.choice("wechat.fallback", {"help", "silent"}) == "silent",
      .links = config.flag("wechat.links", true)};
  const auto& account = settings.account;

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
  if (settings.keys.token.empty()) {
    if (!account.app_id.empty()) spdlog::warn("wechat: off, since wechat.token is not set");
    return nullptr;
  }
  return std::make_unique<WeChat>(std::move(settings));
}

}  // namespace bot24::platforms::wechat
