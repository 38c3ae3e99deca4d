#pragma once

#include "tests/platforms/gateway/gateway.hpp"

namespace bot24::test {

/// Plays Discord, with one server that Ann manages. A user's direct channel has their id.
class DiscordChannel final : public Channel {
 public:
  static constexpr auto group_id = "5000";
  static constexpr auto callback_token = "interaction-token";
  static constexpr auto deferral_path = "/webhooks/24/interaction-token/messages/@original";

  explicit DiscordChannel(Settings settings = {}, bool allows_content = true)
      : gateway([=](const JsonView& identity) {
          if (identity["token"].text() != "bot-token") return 4004;
          return !allows_content && identity["intents"].number() >= (1 << 15) ? 4014 : 0;
        }) {
    api.on("/gateway/bot", [this](const net::Request& request) {
      if (request.headers.get("Authorization") != "Bot bot-token")
        return json_answer(R"({"code":0})", 401);
      return json_answer(json::serialize(json::object{{"url", gateway.url()}}));
    });
    api.on("/applications/24/commands", json_answer(R"([{"type":1,"name":"roll"},
        {"type":1,"name":"play","description":"Theirs"},{"type":2,"name":"24"}])"));
    api.on("/users/@me/channels", [](const net::Request& request) {
      return json_answer(
          json::serialize(json::object{{"id", json::parse(request.body).at("recipient_id")}}));
    });
    for (const std::string channel : {group_id, "1001", "1002"}) {
      api.on("/channels/" + channel + "/messages",
             std::bind_front(&DiscordChannel::take, this, channel));
    }
    api.on(deferral_path, [](const net::Request& request) {
      if (request.method != "PATCH") return json_answer(R"({"code":0})", 405);
      // An edit takes no flag but that against previews.
      return payload_of(request).at("flags") == 4 ? json_answer("{}") : invalid_form();
    });
    settings.merge(credentials());
    bot_.emplace(unpaced("discord", std::move(settings)));
  }

  Settings credentials() const {
    return {{"discord.token", "bot-token"}, {"discord.api_url", api.url()}};
  }

  Traits traits() const override {
    return {.finds_links = false,
            .markup = "<@1>**a**[b](http://c)||_",
            .inert_markup = R"(\<@1\>\*\*a\*\*\[b\](http：//c)\|\|\_)"};
  }
  RunningBot& bot() override { return *bot_; }

  void deliver(const Utterance& utterance) override {
    if (!std::exchange(has_joined_, true)) {
      const json::object role{{"id", "managers"}, {"permissions", "32"}};
      gateway.offer("GUILD_CREATE", {{"id", "9"},
                                     {"owner_id", "1"},
                                     {"roles", json::array(1, role)},
                                     {"channels", json::array(1, json::object{{"id", group_id}})}});
    }
    auto event = envelope_of(utterance);
    event["author"] = user_of(utterance.speaker);
    event["content"] = utterance.text;
    event["timestamp"] = iso_text(seconds_when_sent());
    if (utterance.speaker.admin)
      event["member"].emplace_object()["roles"] = json::array{"managers"};
    gateway.offer("MESSAGE_CREATE", std::move(event));
  }

  /// Nothing but the bot's own connection carries messages.
  int forge(const Utterance& utterance) override {
    return bot_->http().post("/discord", json::serialize(envelope_of(utterance))).status;
  }

  /// In the server. Gives the body of the callback.
  json::value interact(const Speaker& speaker, int type, json::object data,
                       StandIn::Answer answer = net::Response{.status = 204}) {
    const auto utterance = utter(speaker, Place::group, {});
    const auto path = fmt::format("/interactions/{}/{}/callback", utterance.number, callback_token);
    api.on(path, std::move(answer));
    auto event = envelope_of(utterance);
    event.insert({{"type", type},
                  {"token", callback_token},
                  {"application_id", "24"},
                  {"locale", "en-GB"},
                  {"data", std::move(data)}});
    event["member"] = {{"user", user_of(speaker)}, {"permissions", speaker.admin ? "32" : "2048"}};
    gateway.offer("INTERACTION_CREATE", std::move(event));
    return payload_of(api.requests(path, 1).at(0));
  }

  StandIn api;
  GatewayStandIn gateway;
  /// Every message is answered with these.
  net::Headers headers;

 private:
  static json::object user_of(const Speaker& speaker) {
    return {
        {"id", std::to_string(speaker.id)}, {"username", "user"}, {"global_name", speaker.name}};
  }

  static json::object envelope_of(const Utterance& utterance) {
    json::object event{{"id", std::to_string(utterance.number)},
                       {"channel_id", std::to_string(utterance.speaker.id)}};
    if (utterance.place == Place::direct) return event;
    event["channel_id"] = group_id;
    event["guild_id"] = "9";
    return event;
  }

  static net::Response invalid_form() { return json_answer(R"({"code":50035})", 400); }

  static json::value payload_of(const net::Request& request) {
    const auto start = request.body.find('{');
    return json::parse(request.body.substr(start, request.body.find("\r\n--", start) - start));
  }

  StandIn::Answer take(const std::string& channel, const net::Request& request) {
    switch (fault_for(channel)) {
      case Fault::too_fast: return json_answer(R"({"retry_after":1.5,"global":false})", 429);
      case Fault::server_error: return json_answer("", 502);
      case Fault::expired_token: return json_answer(R"({"code":0})", 401);
      case Fault::dropped_connection: return std::nullopt;
      case Fault::blocked: return json_answer(R"({"code":50007})", 403);
      case Fault::none: break;
    }
    const auto payload = payload_of(request);
    const auto characters = chat::count_characters(JsonView(payload)["content"].text());
    if (characters == 0 || characters > 2000 || JsonView(payload)["nonce"].text().size() > 25)
      return invalid_form();
    net::Response response{.headers = headers, .body = "{}"};
    show(JsonView(payload)["content"].text(), payload);
    return response;
  }

  bool has_joined_ = false;
  std::optional<RunningBot> bot_;
};

}  // namespace bot24::test
