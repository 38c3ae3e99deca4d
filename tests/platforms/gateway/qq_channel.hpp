#pragma once

#include <set>

#include "tests/platforms/gateway/gateway.hpp"

namespace bot24::test {

/// Plays QQ's official API, with its reply windows, its `msg_seq` and its refusal of links.
class QQChannel final : public Channel {
 public:
  /// Also Ann's id, since nothing promises that the two differ.
  static constexpr auto group_id = "1001";

  explicit QQChannel(Settings settings = {}, bool has_taps = true)
      : has_taps_(has_taps), gateway([this](const JsonView& identity) {
          if (!has_taps_ && (identity["intents"].number() & (1 << 26)) != 0) return 4014;
          return identity["token"].text() == "QQBot access" ? 0 : 4004;
        }) {
    api.on("/token", [](const net::Request& request) {
      const bool is_known =
          json::parse(request.body) == json::object{{"appId", "102"}, {"clientSecret", "secret"}};
      return json_answer(is_known ? R"({"access_token":"access","expires_in":"7200"})"
                                  : R"({"code":100016})");
    });
    api.on("/gateway", json_answer(json::serialize(json::object{{"url", gateway.url()}})));
    api.on("/v2/groups/1001/messages", std::bind_front(&QQChannel::take, this, "group"));
    for (const std::string chat : {"groups/1001", "users/1001", "users/1002"})
      api.on("/v2/" + chat + "/files", json_answer(R"({"file_info":"cards","ttl":600})"));
    for (const std::string user : {"1001", "1002"})
      api.on("/v2/users/" + user + "/messages", std::bind_front(&QQChannel::take, this, user));
    settings.merge(credentials());
    settings.emplace("qq.daily_interval_ms", "0");
    bot_.emplace(unpaced("qq", std::move(settings)));
  }

  /// A picture may still be on its way, and must not read the clock of a bot that is stopping.
  ~QQChannel() override {
    const std::lock_guard lock(mutex_);
    is_closing_ = true;
  }

  static net::Response error(int code, int status = 400) {
    return json_answer(fmt::format(R"({{"code":{0},"err_code":{0}}})", code), status);
  }

  Settings credentials() const {
    return {{"qq.app_id", "102"},
            {"qq.secret", "secret"},
            {"qq.api_url", api.url()},
            {"qq.token_url", api.url() + "/token"}};
  }

  Traits traits() const override {
    return {.markup = "<@all><qqbot-at-everyone />",
            .inert_markup = "＜＠all＞＜qqbot-at-everyone /＞"};
  }
  RunningBot& bot() override { return *bot_; }

  void deliver(const Utterance& utterance) override {
    const bool group = utterance.place == Place::group;
    {
      const std::lock_guard lock(mutex_);
      ends_at_[std::to_string(utterance.number)] =
          bot_->now() - delay + std::chrono::minutes{group ? 5 : 60};
    }
    gateway.offer(group ? "GROUP_AT_MESSAGE_CREATE" : "C2C_MESSAGE_CREATE", event_of(utterance));
  }

  void tap(const Speaker& speaker, const std::string& data) {
    const auto id = fmt::format("tap{}", next_number());
    api.on("/interactions/" + id, json_answer("{}"));
    json::object event{{"id", id},
                       {"type", 11},
                       {"group_openid", group_id},
                       {"group_member_openid", std::to_string(speaker.id)}};
    event["data"].emplace_object()["resolved"].emplace_object()["button_data"] = data;
    gateway.offer("INTERACTION_CREATE", std::move(event));
    const auto acknowledgement = api.requests("/interactions/" + id, 1).at(0);
    CHECK(acknowledgement.method + acknowledgement.body == R"(PUT{"code":0})");
  }

  /// Nothing but the bot's own connection carries messages.
  int forge(const Utterance& utterance) override {
    return bot_->http().post("/qq", json::serialize(event_of(utterance))).status;
  }

 private:
  const bool has_taps_;
  bool is_closing_ = false;
  std::mutex mutex_;
  std::map<std::string, game::Instant> ends_at_;
  std::map<std::string, std::set<std::int64_t>> used_;

 public:
  std::atomic<bool> takes_pushes = true;
  std::atomic<bool> takes_links = false;
  /// The next message is taken, and its answer is lost.
  std::atomic<bool> loses_answer = false;
  std::atomic<int> refusals = 0;
  std::atomic<int> pictures = 0;
  // After what their threads use, and before the bot that calls them.
  StandIn api;
  GatewayStandIn gateway;

 private:
  json::object event_of(const Utterance& utterance) {
    const auto& [id, name, admin] = utterance.speaker;
    const bool group = utterance.place == Place::group;
    const json::object author{{group ? "member_openid" : "user_openid", std::to_string(id)},
                              {"username", name},
                              {"member_role", admin ? "admin" : "member"}};
    return {{"id", std::to_string(utterance.number)},
            {"group_openid", group_id},
            {"author", author},
            {"content", " " + utterance.text},
            {"timestamp", iso_text(seconds_when_sent())}};
  }

  static std::string text_of(const JsonView& message) {
    return message["content"].text() + message["markdown"]["content"].text();
  }

  int error_for(const JsonView& message, bool group) {
    const std::lock_guard lock(mutex_);
    if (is_closing_) return 0;
    const auto id = message["msg_id"].text();
    if (text_of(message).find("://") != std::string::npos && !takes_links) return 40054010;
    if (message["event_id"].exists()) return 0;
    if (id.empty()) return takes_pushes ? 0 : 40034105;
    if (bot_->now() >= ends_at_[id]) return 40034005;
    if (used_[id].contains(message["msg_seq"].number())) return 40054005;
    if (used_[id].size() == (group ? 5 : 4)) return 40034128;
    used_[id].insert(message["msg_seq"].number());
    return 0;
  }

  StandIn::Answer take(const std::string& recipient, const net::Request& request) {
    const auto refuse = [this](int code) {
      ++refusals;
      return error(code);
    };
    const auto message = json::parse(request.body);
    const bool is_picture = JsonView(message)["media"]["file_info"].text() == "cards";
    switch (is_picture ? Fault::none : fault_for(recipient)) {
      case Fault::too_fast: return refuse(40034100);
      case Fault::server_error: return json_answer("", 502);
      case Fault::expired_token: return error(11244, 500);
      case Fault::dropped_connection: return std::nullopt;
      case Fault::blocked: return refuse(40034101);
      case Fault::none: break;
    }
    if (const int code = error_for(JsonView(message), recipient == "group"); code != 0)
      return refuse(code);
    if (is_picture) {
      ++pictures;
      return json_answer(R"({"id":"sent"})");
    }
    const bool is_lost = loses_answer.exchange(false);
    show(text_of(JsonView(message)), message);
    return is_lost ? StandIn::Answer{} : json_answer(R"({"id":"sent"})");
  }

  std::optional<RunningBot> bot_;
};

}  // namespace bot24::test
