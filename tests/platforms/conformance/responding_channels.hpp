#pragma once

#include <boost/algorithm/string/replace.hpp>

#include "bot/net/crypto.hpp"
#include "tests/platforms/conformance/channel.hpp"
#include "tests/platforms/wechat/account.hpp"
#include "tests/support/stand_in.hpp"

/// The platforms whose replies always travel in the response.
namespace bot24::test {

class WeChatChannel final : public Channel {
 public:
  WeChatChannel() {
    api_.on("/cgi-bin/stable_token", json_answer(R"({"access_token":"t","expires_in":7200})"));
    api_.on("/cgi-bin/message/custom/send",
            [this](const net::Request& request) { return take(json::parse(request.body)); });
  }

  Traits traits() const override {
    return {.has_groups = false,
            .has_nicknames = false,
            .always_responds = true,
            .markup = "<a href=x>y</a>&",
            .inert_markup = "＜a href=x＞y＜/a＞&"};
  }
  RunningBot& bot() override { return account_; }

  void deliver(const Utterance& utterance) override {
    show(account_.reply_to(xml_of(utterance)), nullptr);
  }

  int forge(const Utterance& utterance) override {
    const auto target = account_.target(account_.timestamp(), "guess");
    return account_.http().post(target, xml_of(utterance)).status;
  }

 private:
  const std::string& xml_of(const Utterance& utterance) {
    auto xml = account_.text(utterance.text, std::to_string(utterance.speaker.id));
    boost::replace_first(xml, "<CreateTime>" + account_.timestamp(),
                         fmt::format("<CreateTime>{}", seconds_when_sent()));
    return delivered_.emplace(utterance.number, xml).first->second;
  }

  StandIn::Answer take(const json::value& call) {
    switch (fault_for(JsonView(call)["touser"].text())) {
      case Fault::too_fast: return json_answer(R"({"errcode":45011})");
      case Fault::server_error: return net::text_response(502, "");
      case Fault::expired_token: return json_answer(R"({"errcode":42001})");
      case Fault::dropped_connection: return std::nullopt;
      case Fault::blocked: return json_answer(R"({"errcode":43004})");
      case Fault::none: break;
    }
    show(JsonView(call)["text"]["content"].text(), call);
    return json_answer(R"({"errcode":0})");
  }

  std::map<int, std::string> delivered_;
  StandIn api_;
  Account account_{Settings{
      {"wechat.app_id", "wx24"}, {"wechat.app_secret", "secret"}, {"wechat.api_url", api_.url()}}};
};

class PluginChannel final : public Channel {
 public:
  PluginChannel() {
    framework_.on("/push", [this](const net::Request& request) { return take(request); });
  }

  Traits traits() const override {
    return {.always_responds = true, .finds_links = false, .markup = R"("}],\u0000<b>)"};
  }
  RunningBot& bot() override { return bot_; }

  void deliver(const Utterance& utterance) override {
    const auto response = post(utterance, "token");
    REQUIRE(response.status == 200);
    show_replies(json::parse(response.body));
  }

  int forge(const Utterance& utterance) override { return post(utterance, "guess").status; }

 private:
  net::Response post(const Utterance& utterance, const std::string& token) {
    const auto& [id, name, admin] = utterance.speaker;
    const bool group = utterance.place == Place::group;
    const json::object body{
        {"id", utterance.number},
        {"text", utterance.text},
        {"sent_at", seconds_when_sent()},
        {"user", {{"id", id}, {"name", name}, {"admin", admin}}},
        {"chat", {{"id", group ? 1 : id}, {"type", group ? "group" : "direct"}}}};
    return bot_.http().post("/api/v1/messages", json::serialize(body),
                            {{"Authorization", "Bearer " + token}});
  }

  void show_replies(const json::value& body) {
    std::string text;
    for (const auto& reply : JsonView(body)["replies"].items()) text += reply["text"].text() + "\n";
    if (!text.empty()) show(text, body);
  }

  StandIn::Answer take(const net::Request& request) {
    const auto signature = "sha256=" + net::hmac_sha256_hex("token", request.body);
    if (request.headers.get("X-Bot24-Signature") != signature) return net::text_response(401, "");
    const auto body = json::parse(request.body);
    switch (fault_for(JsonView(body)["chat"]["id"].text())) {
      case Fault::too_fast: return net::Response{429, {{"Retry-After", "3"}}, ""};
      case Fault::server_error: return net::text_response(502, "");
      case Fault::expired_token: return net::text_response(401, "");
      case Fault::dropped_connection: return std::nullopt;
      case Fault::blocked: return net::text_response(403, "");
      case Fault::none: break;
    }
    show_replies(body);
    return net::text_response(200, "");
  }

  StandIn framework_;
  RunningBot bot_{
      Settings{{"api.token", "token"}, {"api.callback_url", framework_.url() + "/push"}}};
};

}  // namespace bot24::test
