#pragma once

#include <atomic>
#include <map>

#include "tests/platforms/conformance/channel.hpp"
#include "tests/support/running_server.hpp"

namespace bot24::test {

/// Plays WeCom's end of the long connection.
class WeComChannel final : public Channel {
 public:
  /// Also Ann's id, since nothing promises that the two differ.
  static constexpr auto group_id = "1001";

  explicit WeComChannel(Settings settings = {}) : server_(routes()) {
    settings.merge(credentials());
    bot_.emplace(unpaced("wecom", std::move(settings)));
  }

  Settings credentials() const {
    return {{"wecom.bot_id", "aib24"},
            {"wecom.secret", "secret"},
            {"wecom.ws_url", "ws://" + server_.address()}};
  }

  Traits traits() const override {
    return {.has_nicknames = false,
            .markup = "<@all>**a**[b](c)`_d",
            .inert_markup = R"(＜＠all＞\*\*a\*\*\[b\](c)\`\_d)"};
  }
  RunningBot& bot() override { return *bot_; }

  void deliver(const Utterance& utterance) override {
    auto mentioning = utterance;
    if (utterance.place == Place::group) mentioning.text = "@24点 " + utterance.text;
    offer("aibot_msg_callback", body_of(mentioning));
  }

  /// Nothing but the bot's own connection carries messages.
  int forge(const Utterance& utterance) override {
    return bot_->http().post("/wecom", json::serialize(body_of(utterance))).status;
  }

  json::object body_of(const Utterance& utterance) {
    json::object body{{"msgid", fmt::format("m{}", utterance.number)},
                      {"chattype", utterance.place == Place::group ? "group" : "single"},
                      {"from", json::object{{"userid", std::to_string(utterance.speaker.id)}}},
                      {"create_time", seconds_when_sent()},
                      {"msgtype", "text"},
                      {"text", json::object{{"content", utterance.text}}}};
    if (utterance.place == Place::group) body["chatid"] = group_id;
    return body;
  }

  /// Waits until the bot has subscribed. Gives the callback's `req_id`.
  std::string offer(const std::string& command, const json::object& body) {
    std::unique_lock lock(mutex_);
    REQUIRE(subscribed_.wait_for(lock, patience, [this] { return !socket_.expired(); }));
    auto request_id = fmt::format("r{}", next_number());
    if (!body.contains("chatid")) askers_[request_id] = id_of_sender(body);
    const json::object frame{
        {"cmd", command}, {"headers", json::object{{"req_id", request_id}}}, {"body", body}};
    socket_.lock()->send(json::serialize(frame));
    return request_id;
  }

  void close(net::CloseCode code) {
    const std::lock_guard lock(mutex_);
    socket_.lock()->close(code);
  }

  /// Connections that are open now.
  std::atomic<int> connections = 0;
  std::atomic<int> subscriptions = 0;
  std::atomic<int> uploads = 0;
  std::atomic<int> upload_code = 0;
  std::atomic<int> pictures = 0;
  std::atomic<int> pings = 0;
  std::atomic<int> pings_to_fail = 0;
  /// The socket stays open and answers pings, but takes no message until the bot subscribes again.
  std::atomic<bool> lapsed = false;

 private:
  static std::string id_of_sender(const json::value& body) {
    return JsonView(body)["from"]["userid"].text();
  }

  net::Router routes() {
    net::Router router;
    router.add_socket("/", {.serve = [this](const net::Request& request, auto socket) {
                        // WeCom's gateway is strict about case.
                        if (request.headers.get("Connection") != "Upgrade") socket->close();
                        return serve(std::move(socket));
                      }});
    return router;
  }

  net::awaitable<void> serve(std::shared_ptr<net::WebSocket> socket) {
    ++connections;
    for (bool open = true; open;) {
      const auto text = co_await socket->receive();
      open = text && answer(socket, json::parse(*text));
    }
    --connections;
  }

  /// False drops the connection.
  bool answer(const std::shared_ptr<net::WebSocket>& socket, const json::value& frame) {
    const std::lock_guard lock(mutex_);
    const JsonView view(frame);
    const auto body = view["body"];
    std::optional<int> code = 0;
    json::object result;
    if (view["cmd"].text() == "aibot_subscribe") {
      if (body["bot_id"].text() != "aib24" || body["secret"].text() != "secret") code = 853000;
      if (code == 0) socket_ = socket;
      lapsed = false;
      ++subscriptions;
      subscribed_.notify_all();
    } else if (view["cmd"].text() == "ping") {
      ++pings;
      if (pings_to_fail > 0) {
        --pings_to_fail;
        code = -1;
      }
    } else if (const auto command = view["cmd"].text();
               command.starts_with("aibot_upload_media_")) {
      if (command.ends_with("chunk") && body["upload_id"].text() == "upload" &&
          body["chunk_index"].number() == 0 &&
          body["base64_data"].text().starts_with("iVBORw0KGgo"))
        ++uploads;
      result = {{"upload_id", "upload"}, {"media_id", "cards"}};
      code = upload_code;
    } else if (body["image"]["media_id"].text() == "cards" && body["chatid"].exists()) {
      ++pictures;
    } else if (lapsed) {
      code = 846609;
    } else {
      code = code_for(fault_for(body["chatid"].text() + askers_[view["headers"]["req_id"].text()]));
      if (code == 0) show(body[body["msgtype"].text()]["content"].text(), frame);
    }
    if (!code) {
      socket_.reset();
      return false;
    }
    return socket->send(json::serialize(
        json::object{{"headers", frame.at("headers")}, {"errcode", *code}, {"body", result}}));
  }

  static std::optional<int> code_for(Fault fault) {
    switch (fault) {
      case Fault::too_fast: return 846607;
      case Fault::server_error: return -1;
      case Fault::expired_token: return 846605;
      case Fault::dropped_connection: return std::nullopt;
      case Fault::blocked: return 93006;
      case Fault::none: break;
    }
    return 0;
  }

  std::mutex mutex_;
  std::condition_variable subscribed_;
  std::weak_ptr<net::WebSocket> socket_;
  /// Whose direct chat each callback came from.
  std::map<std::string, std::string> askers_;
  RunningServer server_;
  std::optional<RunningBot> bot_;
};

}  // namespace bot24::test
