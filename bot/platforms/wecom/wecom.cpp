#include "bot/platforms/wecom/wecom.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <boost/asio/this_coro.hpp>

#include "bot/net/client.hpp"
#include "bot/platforms/relay/backoff.hpp"
#include "bot/platforms/relay/inbox.hpp"
#include "bot/platforms/relay/lease.hpp"
#include "bot/platforms/wecom/callback.hpp"
#include "bot/platforms/wecom/messenger.hpp"
#include "bot/service/fault_log.hpp"
#include "bot/service/waiting.hpp"

namespace bot24::platforms::wecom {
namespace {

namespace json = boost::json;
using namespace std::chrono_literals;
using relay::JsonView;
using SharedConnection = std::shared_ptr<Connection>;

// A chat takes 30 messages a minute.
constexpr service::Pace usual_pace{.direct = 2s, .group = 2s};
constexpr int missed_pings_of_a_dead_link = 2;
// After a takeover, the replica that had the lease may yet subscribe once before it notices.
constexpr int max_latecomers = 2;
// Longer than the pings take to give up.
constexpr net::SocketLimits socket_limits{.idle_timeout = 120s};

struct Settings {
  std::string bot_id;
  std::string secret;
  std::string bot_name;
  std::string ws_url;
  std::string proxy;
  game::Duration ping_interval;
  service::Pace pace;
};

awaitable<void> read_acknowledgements(SharedConnection connection) {
  while (!connection->is_closed()) co_await connection->next_callback();
}

class WeCom final : public Platform {
 public:
  explicit WeCom(Settings settings)
      : settings_(std::move(settings)), client_(settings_.proxy), messenger_(settings_.pace) {}

  std::string name() const override { return platform_name; }

  void start(const Host& host) override {
    bot_ = &host.bot;
    lease_.emplace(host.bot, platform_name);
    inbox_.emplace(host.executor);
    callbacks_.emplace(host.bot.catalogues(), settings_.bot_name);
    host.bot.add_sender(platform_name, messenger_);
    service::spawn(host.executor, stay_connected());
  }

  void stop() override {
    stopping_ = true;
    client_.stop();
    inbox_->finish();
  }

  awaitable<std::vector<Finding>> check_online() override {
    const auto executor = co_await boost::asio::this_coro::executor;
    std::string fault;
    const auto connection = co_await connect(fault);
    if (connection) {
      service::spawn(executor, read_acknowledgements(connection));
      fault = co_await subscribe(*connection);
      connection->close();
    }
    const Finding accepted{true,
                           "wecom.bot_id and wecom.secret are accepted; if the bot was running, "
                           "this took its connection, so restart it"};
    co_return std::vector<Finding>(1, fault.empty() ? accepted : Finding{false, fault});
  }

 private:
  /// Null, with the fault, if there is none to be had.
  awaitable<SharedConnection> connect(std::string& fault) {
    net::Call call{.url = settings_.ws_url};
    try {
      auto socket = co_await client_.open_socket(std::move(call), socket_limits);
      co_return std::make_shared<Connection>(std::move(socket));
    } catch (const net::CallError& error) {
      fault = fmt::format("{}; check wecom.ws_url and wecom.proxy", error.what());
    }
    co_return nullptr;
  }

  /// What went wrong, or nothing.
  awaitable<std::string> subscribe(Connection& connection) const {
    json::object body;
    body["bot_id"] = settings_.bot_id;
    body["secret"] = settings_.secret;
    const auto code = co_await connection.request("aibot_subscribe", std::move(body));
    if (!code) co_return "wecom.ws_url did not acknowledge the subscription";
    if (*code == 0) co_return "";
    if (is_passing(*code)) co_return fmt::format("WeCom is busy (WeCom error {})", *code);
    co_return fmt::format("wecom.bot_id or wecom.secret is refused (WeCom error {})", *code);
  }

  awaitable<void> stay_connected() {
    const auto executor = co_await boost::asio::this_coro::executor;
    relay::Backoff backoff;
    while (!stopping_) {
      if (!lease_->is_held()) {
        latecomers_to_forgive_ = max_latecomers;
        co_await service::sleep_for(relay::Lease::glance_interval);
        continue;
      }
      std::string fault;
      const auto connection = co_await connect(fault);
      if (connection && lease_->is_held()) {
        service::spawn(executor, keep_alive(connection));
        service::spawn(executor, close_with_lease(connection));
        co_await listen(connection);
      }
      if (connection) connection->close();
      if (stopping_) break;
      if (subscribed_.exchange(false)) {
        spdlog::warn("wecom: the connection was lost");
        backoff.reset();
      }
      if (!fault.empty()) faults_.note("wecom: cannot connect, and keeps trying: " + fault);
      co_await service::sleep_for(backoff.next());
    }
  }

  awaitable<void> close_with_lease(SharedConnection connection) {
    while (!connection->is_closed() && lease_->is_held()) {
      co_await service::sleep_for(relay::Lease::glance_interval);
    }
    connection->close();
  }

  awaitable<void> keep_alive(SharedConnection connection) {
    const auto fault = co_await subscribe(*connection);
    if (fault.empty()) {
      spdlog::info("wecom: connected");
      subscribed_ = true;
      messenger_.use(connection);
      bot_->retry_now(platform_name);
      for (int missed = 0; missed < missed_pings_of_a_dead_link && !connection->is_closed();) {
        co_await service::sleep_for(settings_.ping_interval);
        const auto code = co_await connection->request("ping", json::object());
        missed = code == 0 ? 0 : missed + 1;
      }
    } else {
      faults_.note("wecom: cannot connect, and keeps trying: " + fault);
    }
    connection->close();
  }

  awaitable<void> listen(SharedConnection connection) {
    while (!stopping_) {
      const auto frame = co_await connection->next_callback();
      if (!frame) break;
      const auto body = JsonView(*frame)["body"];
      if (body["event"]["eventtype"].text() == "disconnected_event") {
        if (!lease_->is_held() || latecomers_to_forgive_-- > 0) break;
        spdlog::error("wecom: another program took this bot's connection; restart to take it back");
        stopping_ = true;
      } else if (auto message = callbacks_->read(body)) {
        // It may be handled before the subscription's acknowledgement is.
        messenger_.use(connection);
        auto chat = message->chat.id;
        auto work = handle(connection, JsonView(*frame)["headers"]["req_id"].id(), *message);
        co_await inbox_->post(std::move(chat), std::move(work));
      }
    }
  }

  awaitable<void> handle(SharedConnection connection, std::string request_id,
                         chat::Message message) {
    if (message.event != chat::Event::arrived) {
      if (!request_id.empty()) message.reply_token = reply_token(*connection, request_id);
      co_await relay::handle_and_send(*bot_, messenger_, std::move(message));
      co_return;
    }
    // A welcome is taken only within five seconds, so it skips the outbox.
    const auto replies = co_await bot_->handle(std::move(message));
    if (replies.empty()) co_return;
    json::object body;
    body["msgtype"] = "text";
    body["text"].emplace_object()["content"] = relay::text_with_suggestions(replies);
    co_await connection->respond("aibot_respond_welcome_msg", request_id, std::move(body));
  }

  const Settings settings_;
  net::Client client_;
  Messenger messenger_;
  service::Bot* bot_ = nullptr;
  std::optional<relay::Lease> lease_;
  std::optional<CallbackReader> callbacks_;
  std::optional<relay::Inbox> inbox_;
  service::FaultLog faults_;
  int latecomers_to_forgive_ = 0;
  std::atomic<bool> subscribed_ = false;
  std::atomic<bool> stopping_ = false;
};

}  // namespace

std::unique_ptr<Platform> configure(service::Config& config) {
  Settings settings{
      .bot_id = config.text("wecom.bot_id"),
      .secret = config.text("wecom.secret"),
      .bot_name = config.text("wecom.bot_name"),
      .ws_url = config.url("wecom.ws_url", "wss://openws.work.weixin.qq.com", {"wss", "ws"}),
      .proxy = config.url("wecom.proxy", "", {"http"}),
      .ping_interval = game::Duration{config.number("wecom.ping_interval_ms", 30'000, 10, 45'000)},
      .pace = relay::read_pace(config, platform_name, usual_pace)};
  if (settings.secret.empty()) {
    if (!settings.bot_id.empty()) spdlog::warn("wecom: off, since wecom.secret is not set");
    return nullptr;
  }
  if (settings.bot_id.empty()) config.reject("wecom.secret", "needs wecom.bot_id");
  return std::make_unique<WeCom>(std::move(settings));
}

}  // namespace bot24::platforms::wecom
