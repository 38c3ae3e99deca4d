#pragma once

#include <atomic>
#include <thread>

#include "bot/net/client.hpp"
#include "bot/net/crypto.hpp"
#include "tests/platforms/conformance/channel.hpp"
#include "tests/support/stand_in.hpp"

namespace bot24::test {

/// Plays a OneBot 11 implementation.
class OneBotChannel final : public Channel {
 public:
  enum class Transport { socket, webhook, webhook_without_api };

  static constexpr std::int64_t self_id = 2424;
  /// Also Ann's number, as QQ allows.
  static constexpr std::int64_t group_id = 1001;
  /// Of every message that the bot sends.
  static constexpr int sent_id = -77;

  explicit OneBotChannel(Transport transport = Transport::socket, Settings settings = {})
      : transport_(transport) {
    for (const auto* path : {"/send_group_msg", "/send_private_msg"}) {
      api_.on(path, [this](const net::Request& request) { return answer_call(request); });
    }
    if (transport != Transport::socket) settings.emplace("onebot.secret", "secret");
    if (transport != Transport::webhook_without_api) settings.emplace("onebot.access_token", "key");
    if (transport == Transport::webhook) settings.emplace("onebot.api_url", api_.url());
    bot_.emplace(unpaced("onebot", std::move(settings)));
    if (transport == Transport::socket) connect();
  }

  ~OneBotChannel() override { disconnect(); }

  Traits traits() const override {
    const bool has_calls = transport_ != Transport::webhook_without_api;
    return {.pushes = has_calls, .always_responds = !has_calls, .markup = "[CQ:at,qq=all]&#91;"};
  }
  RunningBot& bot() override { return *bot_; }

  void deliver(const Utterance& utterance) override { offer(event_of(utterance)); }

  int forge(const Utterance& utterance) override {
    if (transport_ != Transport::socket) return post(event_of(utterance), "guess").status;
    try {
      SocketClient(url(), {{"Authorization", "Bearer guess"}})
          .send(json::serialize(event_of(utterance)));
    } catch (const net::CallError& error) {
      const std::string cause = error.what();
      return std::stoi(cause.substr(cause.rfind(' ')));
    }
    return 101;
  }

  json::object event_of(const Utterance& utterance) {
    const auto& speaker = utterance.speaker;
    const json::object segment{{"type", "text"}, {"data", json::object{{"text", utterance.text}}}};
    json::object event{
        {"post_type", "message"},
        {"message_type", utterance.place == Place::group ? "group" : "private"},
        {"time", seconds_when_sent()},
        {"self_id", self_id},
        {"user_id", speaker.id},
        {"message_id", -utterance.number},
        {"message", json::array(1, segment)},
        {"sender", {{"nickname", speaker.name}, {"role", speaker.admin ? "owner" : "member"}}}};
    if (utterance.place == Place::group) event["group_id"] = group_id;
    return event;
  }

  /// An event in the group, with its message in either format.
  json::object in_group(const Speaker& speaker, json::value message) {
    auto event = event_of(utter(speaker, Place::group, ""));
    event["message"] = std::move(message);
    return event;
  }

  void offer(const json::object& event) {
    if (transport_ == Transport::socket) {
      REQUIRE(socket()->send(json::serialize(event)));
      return;
    }
    const auto response = post(event, "secret");
    // Lagrange discards a quick reply.
    if (response.status == 204 || transport_ == Transport::webhook) return;
    REQUIRE(response.status == 200);
    const auto body = json::parse(response.body);
    show(text_of(JsonView(body)["reply"]), body);
  }

  std::string url() const { return "ws://" + bot_->address() + "/onebot"; }

  void connect() {
    open_socket();
    caller_ = std::thread([this] { answer_frames(); });
  }

  void disconnect() {
    if (!caller_.joinable()) return;
    socket()->close();
    caller_.join();
  }

  std::atomic<bool> refuses_pictures = false;
  /// As NapCat may: it delivers each message, and reports a failure.
  std::atomic<bool> times_out = false;

 private:
  net::Response post(const json::object& event, const std::string& secret) {
    const auto body = json::serialize(event);
    return bot_->http().post("/onebot", body,
                             {{"X-Signature", "sha1=" + net::hmac_sha1_hex(secret, body)}});
  }

  void open_socket() {
    const std::lock_guard lock(mutex_);
    socket_ = std::make_shared<SocketClient>(url(), net::Headers{{"Authorization", "Bearer key"},
                                                                 {"X-Self-ID", "2424"},
                                                                 {"X-Client-Role", "Universal"}});
  }

  std::shared_ptr<SocketClient> socket() {
    const std::lock_guard lock(mutex_);
    return socket_;
  }

  void answer_frames() try {
    while (const auto text = socket()->receive()) {
      const auto frame = json::parse(*text);
      const auto fault = fault_of(frame.at("params"));
      if (fault == Fault::dropped_connection) {
        open_socket();
        continue;
      }
      auto answer = take(frame.at("params"), fault);
      answer["echo"] = frame.at("echo");
      socket()->send(json::serialize(answer));
    }
  } catch (const std::exception& error) {
    show(std::string("the stand-in failed: ") + error.what(), nullptr);
  }

  StandIn::Answer answer_call(const net::Request& request) {
    const auto parameters = json::parse(request.body);
    const auto fault = fault_of(parameters);
    if (request.bearer_token() != "key" || fault == Fault::expired_token) {
      return net::text_response(403, "");
    }
    if (fault == Fault::dropped_connection) return std::nullopt;
    if (fault == Fault::too_fast) return net::text_response(429, "");
    if (fault == Fault::server_error) return net::text_response(502, "");
    return net::json_response(200, take(parameters, fault));
  }

  Fault fault_of(const json::value& parameters) {
    return fault_for(JsonView(parameters)["user_id"].id());
  }

  json::object take(const json::value& parameters, Fault fault) {
    const auto message = JsonView(parameters)["message"];
    if (fault != Fault::none || (refuses_pictures && message.items().size() > 1)) {
      return {{"status", "failed"}, {"retcode", 1200}};
    }
    show(text_of(message), parameters);
    if (times_out) {
      return {{"status", "failed"},
              {"retcode", 1200},
              {"message", "Timeout: NTEvent serviceAndMethod:NodeIKernelMsgService/sendMsg"}};
    }
    return {{"status", "ok"}, {"retcode", 0}, {"data", json::object{{"message_id", sent_id}}}};
  }

  static std::string text_of(JsonView message) {
    if (message.is_text()) return "(read as CQ codes)";
    std::string text;
    for (const auto& segment : message.items()) text += segment["data"]["text"].text();
    return text;
  }

  const Transport transport_;
  std::mutex mutex_;
  StandIn api_;
  std::optional<RunningBot> bot_;
  std::shared_ptr<SocketClient> socket_;
  std::thread caller_;
};

}  // namespace bot24::test
