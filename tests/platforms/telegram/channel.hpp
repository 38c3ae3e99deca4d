#pragma once

#include <atomic>
#include <map>

#include "tests/platforms/conformance/channel.hpp"
#include "tests/support/stand_in.hpp"

namespace bot24::test {

/// Plays the Bot API, and Telegram's side of the webhook.
class TelegramChannel final : public Channel {
 public:
  enum class Transport { polling, webhook };

  static constexpr auto token = "24:secret-token";
  static constexpr std::int64_t bot_id = 24;
  static constexpr std::int64_t group_id = -5'000'000'000;

  static std::string path(const std::string& method) {
    return fmt::format("/bot{}/{}", token, method);
  }
  static net::Response success(const json::value& result) {
    return net::json_response(200, json::object{{"ok", true}, {"result", result}});
  }
  static net::Response failure(int code, const std::string& description,
                               const json::object& parameters = {}) {
    return net::json_response(code, json::object{{"ok", false},
                                                 {"error_code", code},
                                                 {"description", description},
                                                 {"parameters", parameters}});
  }

  explicit TelegramChannel(Transport transport = Transport::polling, Settings settings = {})
      : transport_(transport) {
    api.on(path("getMe"), success(json::object{{"id", bot_id}, {"username", "Game24_bot"}}));
    for (const auto* method : {"setMyCommands", "setWebhook", "answerCallbackQuery"}) {
      api.on(path(method), success(true));
    }
    api.on(path("getUpdates"), [this](const net::Request& request) { return poll(request); });
    api.on(path("getChatMember"), [](const net::Request& request) {
      const bool is_ann = json::parse(request.body).at("user_id") == ann.id;
      return success(json::object{{"status", is_ann ? "administrator" : "member"}});
    });
    api.on(path("sendMessage"),
           [this](const net::Request& request) { return take(json::parse(request.body)); });
    api.on(path("sendPhoto"), [this](const net::Request& request) { return take(form(request)); });
    settings.insert({{"telegram.token", token}, {"telegram.api_url", api.url()}});
    if (transport == Transport::webhook) settings.emplace("telegram.webhook_secret", "hook");
    bot_.emplace(unpaced("telegram", std::move(settings)));
  }

  Traits traits() const override {
    return {.markup = "*a* _b_ <b>[c](tg://x)`", .inert_markup = "*a* _b_ <b>[c](tg：//x)`"};
  }
  RunningBot& bot() override { return *bot_; }

  void deliver(const Utterance& utterance) override {
    offer(utterance.number, "message", message_of(utterance));
  }

  int forge(const Utterance& utterance) override {
    const json::object update{{"update_id", utterance.number}, {"message", message_of(utterance)}};
    return post(json::serialize(update), "guess").status;
  }

  json::object message_of(const Utterance& utterance) {
    const bool group = utterance.place == Place::group;
    return {
        {"message_id", utterance.number},
        {"date", seconds_when_sent()},
        {"from", {{"id", utterance.speaker.id}, {"first_name", utterance.speaker.name}}},
        {"chat",
         {{"id", group ? group_id : utterance.speaker.id}, {"type", group ? "group" : "private"}}},
        {"text", utterance.text}};
  }

  /// A message in the group, with more fields or other ones.
  json::object in_group(const Speaker& speaker, std::string text, std::string_view fields = "{}") {
    auto message = message_of(utter(speaker, Place::group, std::move(text)));
    const auto more = json::parse(fields);
    for (const auto& [key, value] : more.as_object()) message[key] = value;
    return message;
  }

  /// Gives the update's id.
  int offer(const std::string& kind, const json::object& content) {
    const int id = next_number();
    offer(id, kind, content);
    return id;
  }

  net::Response post(const std::string& body, const std::string& secret = "hook") {
    return bot_->http().post("/telegram", body, {{"X-Telegram-Bot-Api-Secret-Token", secret}});
  }

  /// The last poll's. Telegram has forgotten the updates below it.
  std::int64_t offset() const { return offset_; }

 private:
  void offer(int id, const std::string& kind, const json::object& content) {
    json::object update{{"update_id", id}, {kind, content}};
    if (transport_ == Transport::polling) {
      const std::lock_guard lock(mutex_);
      updates_[id] = {std::move(update), false};
      offered_.notify_all();
      return;
    }
    const auto response = post(json::serialize(update));
    REQUIRE(response.status == 200);
    if (response.body.empty()) return;
    const auto call = json::parse(response.body);
    REQUIRE(JsonView(call)["method"].text() == "sendMessage");
    show(text_of(call), call);
  }

  net::Response poll(const net::Request& request) {
    std::unique_lock lock(mutex_);
    const auto offset = json::parse(request.body).at("offset").as_int64();
    const auto now = std::chrono::steady_clock::now();
    // As the real server does, against clients that loop.
    const bool gives_one =
        offset_.exchange(offset) == offset && now - polled_at_ < std::chrono::milliseconds(500);
    polled_at_ = now;
    std::erase_if(updates_,
                  [&](const auto& entry) { return entry.second.served && entry.first < offset_; });
    offered_.wait_for(lock, std::chrono::milliseconds(50), [this] { return !updates_.empty(); });
    json::array updates;
    for (auto& entry : updates_) {
      updates.push_back(entry.second.update);
      entry.second.served = true;
      if (gives_one) break;
    }
    return success(updates);
  }

  static json::value form(const net::Request& request) {
    const auto type = request.headers.get("Content-Type");
    const auto boundary = fmt::format("\r\n--{}", type.substr(type.find('=') + 1));
    const auto& body = request.body;
    json::object fields;
    for (auto at = body.find("; name=\""); at != std::string::npos;) {
      const auto name = at + 8;
      const auto value = body.find("\r\n\r\n", at) + 4;
      const auto end = body.find(boundary, value);
      const auto text = body.substr(value, end - value);
      const auto parsed = parse_json(text);
      fields[body.substr(name, body.find('"', name) - name)] =
          parsed.is_null() ? json::value(text) : parsed;
      at = body.find("; name=\"", end);
    }
    return fields;
  }

  static std::string text_of(const json::value& call) {
    const JsonView view(call);
    if (view["parse_mode"].exists()) return "(read as markup)";
    return view["text"].text() + view["caption"].text();
  }

  StandIn::Answer take(const json::value& call) {
    switch (fault_for(JsonView(call)["chat_id"].id())) {
      case Fault::too_fast: return failure(429, "Too Many Requests", {{"retry_after", 3}});
      case Fault::server_error: return net::text_response(502, "<html>Bad Gateway</html>");
      case Fault::expired_token: return failure(401, "Unauthorized");
      case Fault::dropped_connection: return std::nullopt;
      case Fault::blocked: return failure(403, "Forbidden: bot was blocked by the user");
      case Fault::none: break;
    }
    show(text_of(call), call);
    return success(json::object{{"message_id", 1}});
  }

  struct Waiting {
    json::object update;
    bool served = false;
  };

  const Transport transport_;
  std::mutex mutex_;
  std::condition_variable offered_;
  std::map<std::int64_t, Waiting> updates_;
  std::atomic<std::int64_t> offset_ = 0;
  std::chrono::steady_clock::time_point polled_at_;

 public:
  // After what its threads use, and before the bot that calls it.
  StandIn api;

 private:
  std::optional<RunningBot> bot_;
};

}  // namespace bot24::test
