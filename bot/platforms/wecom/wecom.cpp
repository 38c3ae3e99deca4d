#include <fmt/format.h>

#include <boost/thread/synchronized_value.hpp>

#include "bot/async/log.hpp"
#include "bot/net/crypto.hpp"
#include "bot/platforms/kit/adapter.hpp"
#include "bot/platforms/kit/chat_id.hpp"
#include "bot/platforms/kit/rpc_socket.hpp"
#include "bot/platforms/wecom/callback.hpp"
#include "bot/platforms/wecom/markdown.hpp"

namespace bot24::platforms::wecom {
namespace {

namespace json = boost::json;
using namespace std::chrono_literals;
using kit::JsonView;
using service::Delivery;
using Result = Delivery::Result;

struct Acknowledgement {
  /// WeCom's `errcode`, in which 0 is success. Empty if none came.
  std::optional<std::int64_t> code;
  bool was_sent = true;
  json::value body;
};

// A chat takes 30 messages a minute and 1,000 an hour: 900 at half the pace, and a burst of 100.
constexpr service::Pace usual_pace{
    .direct = 2s, .group = 2s, .burst = 100, .merged_bytes = chat::usual_reply_bytes};
/// The socket is still open, but WeCom takes nothing on it any more.
constexpr std::int64_t subscription_lapsed = 846609;
constexpr int missed_pings_of_a_dead_link = 2;
// After a takeover, the replica that had the lease may yet subscribe once before it notices.
constexpr int max_latecomers = 2;
// `check-config --online` takes the connection once. A rival that stays takes it again within this.
constexpr auto time_to_spot_a_rival = 1min;
// Longer than the pings take to give up.
constexpr net::SocketLimits socket_limits{.idle_timeout = 120s};
constexpr auto acknowledgement_timeout = 10s;
constexpr std::size_t id_bytes = 8;
/// WeCom keeps an upload for three days, and takes only 1,000 an hour.
constexpr std::chrono::days picture_lifetime{2};

struct Settings {
  std::string bot_id;
  std::string secret;
  std::string bot_name;
  std::string ws_url;
  std::string proxy;
  bool strict = false;
  bool pictures = true;
  game::Duration ping_interval;
  service::Pace pace;
};

/// Whether an error code only asks to try later.
bool is_passing(std::int64_t code) {
  constexpr std::int64_t busy = -1;
  constexpr std::int64_t too_many_calls = 45009;
  constexpr std::int64_t too_many_messages = 846607;
  return code == busy || code == too_many_calls || code == too_many_messages;
}

Delivery judge(const Acknowledgement& acknowledgement) {
  const auto code = acknowledgement.code;
  if (!acknowledgement.was_sent) return {Result::retry, "there is no connection to WeCom"};
  if (!code) return {Result::unknown, "WeCom did not acknowledge it"};
  if (*code == 0) return {};
  if (*code == subscription_lapsed) {
    return {Result::retry, fmt::format("the subscription has lapsed (WeCom error {})", *code)};
  }
  if (is_passing(*code))
    return {Result::retry, fmt::format("WeCom asks to wait (error {})", *code)};
  return {Result::hold, fmt::format("WeCom refused it (error {})", *code)};
}

json::object body_of(const std::string& type, const std::string& content) {
  return {{"msgtype", type}, {type, json::object{{"content", content}}}};
}

/// A callback has a `req_id` too, but only it has a `cmd`.
std::string acknowledged_id(JsonView frame) {
  return frame["cmd"].text().empty() ? frame["headers"]["req_id"].id() : "";
}

/// One long connection to WeCom, whose events are callbacks. Called from any thread.
struct Connection : kit::RpcSocket {
  explicit Connection(std::shared_ptr<net::WebSocket> socket)
      : RpcSocket(std::move(socket), acknowledged_id) {}

  awaitable<Acknowledgement> request(const std::string& command, json::object body) {
    return respond(command, command + "_" + net::random_hex(id_bytes), std::move(body));
  }

  /// Answers the callback that had this `req_id`.
  awaitable<Acknowledgement> respond(std::string command, std::string request_id,
                                     json::object body) {
    json::object frame;
    frame["cmd"] = command;
    frame["headers"].emplace_object()["req_id"] = request_id;
    if (!body.empty()) frame["body"] = std::move(body);
    const auto result = co_await call(request_id, std::move(frame), acknowledgement_timeout);
    if (!result || result->is_null()) co_return Acknowledgement{{}, result.has_value()};
    const auto code = JsonView(*result)["errcode"].number();
    if (code == subscription_lapsed) {
      lapsed = true;
      close();
    }
    if (code == 0 && command.ends_with("_msg")) delivered = true;
    Acknowledgement acknowledgement{code};
    if (result->is_object() && result->get_object().contains("body"))
      acknowledgement.body = result->at("body");
    co_return acknowledgement;
  }

  /// The acknowledgement of the last step, or of the one that failed. A picture of cards is far
  /// smaller than one chunk.
  awaitable<Acknowledgement> upload_picture(const std::string& png) {
    json::object file{{"type", "image"},
                      {"filename", "cards.png"},
                      {"total_size", png.size()},
                      {"total_chunks", 1}};
    auto step = co_await request("aibot_upload_media_init", std::move(file));
    if (step.code != 0) co_return step;
    const json::object upload{{"upload_id", JsonView(step.body)["upload_id"].text()}};
    json::object chunk = upload;
    chunk["chunk_index"] = 0;
    chunk["base64_data"] = net::base64_encode(png);
    step = co_await request("aibot_upload_media_chunk", std::move(chunk));
    if (step.code != 0) co_return step;
    co_return co_await request("aibot_upload_media_finish", upload);
  }

  /// No other connection has it, even in another run.
  const std::string id = net::random_hex(id_bytes);
  std::atomic<bool> lapsed = false;
  std::atomic<bool> delivered = false;
};
using SharedConnection = std::shared_ptr<Connection>;

awaitable<void> read_acknowledgements(Connection& connection) {
  for (bool open = true; open;) open = (co_await connection.next_event()).has_value();
}

class WeCom final : public kit::Adapter {
 public:
  explicit WeCom(Settings settings)
      : Adapter(platform_name, settings.proxy,
                {.pace = settings.pace,
                 .vague_refusals = true,
                 .strict = settings.strict,
                 .sends_pictures_apart = true}),
        settings_(std::move(settings)) {}

  void open(const Host& /*host*/) override {
    keep_connected([this] { return run_session(); });
  }

  bool takes_picture(const service::Push& /*push*/) const override { return settings_.pictures; }

  awaitable<Delivery> deliver(kit::Outgoing outgoing) override {
    const auto& push = outgoing.push;
    const auto connection = connection_->lock();
    if (!connection) co_return judge({.was_sent = false});
    const auto content = to_markdown(kit::text_without_buttons(push.replies));
    if (push.reply_token.starts_with(connection->id)) {
      auto request_id = push.reply_token.substr(connection->id.size());
      auto body = body_of("stream", content);
      body["stream"].as_object().insert({{"id", "stream_" + push.id}, {"finish", true}});
      auto delivery = judge(co_await connection->respond("aibot_respond_msg", request_id, body));
      // If it is refused, the callback may be too old to answer.
      if (delivery.result != Result::hold) co_return delivery;
    }
    auto body = body_of("markdown", content);
    body["chatid"] = kit::native_id(push.chat);
    co_return judge(co_await connection->request("aibot_send_msg", std::move(body)));
  }

  awaitable<Delivery> deliver_picture(const service::Push& push, const std::string& png) override {
    const auto connection = connection_->lock();
    if (!connection) co_return judge({.was_sent = false});
    const std::string digest = net::sha1_hex(png);
    Upload upload = (*uploads_.synchronize())[digest];
    if (!game::is_recent(upload.at, bot().now(), picture_lifetime)) {
      const auto finished = co_await connection->upload_picture(png);
      if (finished.code != 0) co_return judge(finished);
      upload = {JsonView(finished.body)["media_id"].text(), bot().now()};
      (*uploads_.synchronize())[digest] = upload;
    }
    json::object body{{"chatid", kit::native_id(push.chat)}, {"msgtype", "image"}};
    body["image"].emplace_object()["media_id"] = upload.media_id;
    co_return judge(co_await connection->request("aibot_send_msg", std::move(body)));
  }

  awaitable<std::vector<Finding>> check_online() override {
    std::string fault;
    if (const auto socket = co_await connect(fault)) {
      Connection connection(socket);
      co_await async::both(read_acknowledgements(connection),
                           async::store_in(fault, subscribe_and_close(connection)));
    }
    const Finding accepted{true,
                           "wecom.bot_id and wecom.secret are accepted; a running bot takes its "
                           "connection back, unless this is repeated within a minute"};
    co_return std::vector<Finding>(1, fault.empty() ? accepted : Finding{false, fault});
  }

 private:
  struct Upload {
    std::string media_id;
    game::Instant at;
  };

  /// Null, with the fault, if there is none to be had.
  awaitable<std::shared_ptr<net::WebSocket>> connect(std::string& fault) {
    net::Call call{.url = settings_.ws_url};
    try {
      co_return co_await client().open_socket(std::move(call), socket_limits);
    } catch (const net::CallError& error) {
      fault = fmt::format("{}; check wecom.ws_url and wecom.proxy", error.what());
    }
    co_return nullptr;
  }

  /// What went wrong, or nothing.
  awaitable<std::string> subscribe(Connection& connection) const {
    json::object body{{"bot_id", settings_.bot_id}, {"secret", settings_.secret}};
    const auto code = (co_await connection.request("aibot_subscribe", std::move(body))).code;
    if (!code) co_return "wecom.ws_url did not acknowledge the subscription";
    if (*code == 0) co_return "";
    if (is_passing(*code)) co_return fmt::format("WeCom is busy (WeCom error {})", *code);
    co_return fmt::format("wecom.bot_id or wecom.secret is refused (WeCom error {})", *code);
  }

  awaitable<std::string> subscribe_and_close(Connection& connection) const {
    auto fault = co_await subscribe(connection);
    connection.close();
    co_return fault;
  }

  awaitable<kit::Disconnect> run_session() {
    if (took_over()) latecomers_to_forgive_ = max_latecomers;
    std::string fault;
    if (const auto socket = co_await connect(fault)) {
      close_with_lease(socket);
      const auto connection = std::make_shared<Connection>(socket);
      async::Wakeup closed(strand());
      bool displaced = false;
      co_await async::both(async::store_in(displaced, listen(connection, closed)),
                           async::store_in(fault, keep_alive(connection, closed)));
      if (displaced) co_return kit::Disconnect{.is_last = true};
      if (fault.empty()) {
        if (may_stay_connected()) {
          log::warn("wecom: the connection was lost ({})", connection->close_reason());
        }
        // Subscriptions that lapse before their first message are renewed ever more slowly.
        co_return kit::Disconnect{.worked = connection->delivered || !connection->lapsed};
      }
    }
    co_return kit::Disconnect{"cannot connect, and keeps trying: " + fault};
  }

  /// Subscribes, and pings until the connection ends. Gives the subscription's fault, if any.
  awaitable<std::string> keep_alive(SharedConnection connection, async::Wakeup& closed) {
    auto fault = co_await subscribe(*connection);
    if (fault.empty()) {
      log::info("wecom: connected");
      note_connected();
      connection_ = connection;
      bot().retry_now(platform_name);
      for (int missed = 0; missed < missed_pings_of_a_dead_link;) {
        if (co_await closed.wait(settings_.ping_interval)) break;
        const auto code = (co_await connection->request("ping", json::object())).code;
        missed = code == 0 ? 0 : missed + 1;
      }
    }
    connection->close();
    co_return fault;
  }

  /// Takes callbacks until the connection ends. True if the bot must leave it to another program.
  awaitable<bool> listen(SharedConnection connection, async::Wakeup& closed) {
    bool displaced = false;
    while (const auto frame = co_await connection->next_event()) {
      const auto body = JsonView(*frame)["body"];
      if (body["event"]["eventtype"].text() == "disconnected_event") {
        displaced = may_stay_connected() && latecomers_to_forgive_-- <= 0 && has_rival();
        connection->close();
      } else if (auto message = read_callback(body, settings_.bot_name)) {
        // It may be handled before the subscription's acknowledgement is.
        connection_ = connection;
        co_await take(connection, JsonView(*frame)["headers"]["req_id"].id(), std::move(*message));
      }
    }
    if (displaced) {
      log::error("wecom: another program took this bot's connection; restart to take it back");
    }
    closed.send();
    co_return displaced;
  }

  /// Asked each time that another program takes the connection.
  bool has_rival() {
    const game::Instant now = bot().now();
    return std::chrono::abs(now - std::exchange(displaced_at_, now)) < time_to_spot_a_rival;
  }

  awaitable<void> take(SharedConnection connection, std::string request_id, chat::Message message) {
    if (message.event == chat::Event::arrived) {
      return inbox().post(message.chat.id, welcome(connection, request_id, message));
    }
    // A callback can be answered only for as long as its connection lasts.
    if (!request_id.empty()) message.reply_token = connection->id + request_id;
    return post(std::move(message));
  }

  /// A welcome is taken only within five seconds, so it skips the outbox.
  awaitable<void> welcome(SharedConnection connection, std::string request_id,
                          chat::Message message) {
    const auto replies = (co_await bot().handle(std::move(message))).replies;
    if (replies.empty()) co_return;
    auto body = body_of("text", kit::text_with_suggestions(replies));
    co_await connection->respond("aibot_respond_welcome_msg", request_id, std::move(body));
  }

  const Settings settings_;
  int latecomers_to_forgive_ = 0;
  game::Instant displaced_at_;
  boost::synchronized_value<std::weak_ptr<Connection>> connection_;
  /// By the picture's digest.
  boost::synchronized_value<std::map<std::string, Upload>> uploads_;
};

}  // namespace

std::unique_ptr<Platform> configure(service::Config& config) {
  Settings settings{
      .bot_id = config.text("wecom.bot_id"),
      .secret = config.text("wecom.secret"),
      .bot_name = config.text("wecom.bot_name"),
      .ws_url = config.url("wecom.ws_url", "wss://openws.work.weixin.qq.com", {"wss", "ws"}),
      .proxy = config.url("wecom.proxy", "", {"http"}),
      .strict = config.flag("wecom.strict", false),
      .pictures = config.flag("wecom.pictures", true),
      .ping_interval = game::Duration{config.number("wecom.ping_interval_ms", 30'000, 10, 45'000)},
      .pace = kit::read_pace(config, platform_name, usual_pace)};
  if (settings.secret.empty()) {
    if (!settings.bot_id.empty()) log::warn("wecom: off, since wecom.secret is not set");
    return nullptr;
  }
  if (settings.bot_id.empty()) config.reject("wecom.secret", "needs wecom.bot_id");
  return std::make_unique<WeCom>(std::move(settings));
}

}  // namespace bot24::platforms::wecom
