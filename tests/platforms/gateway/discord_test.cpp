#include "bot/platforms/discord/events.hpp"
#include "bot/platforms/discord/payloads.hpp"
#include "tests/platforms/conformance/findings.hpp"
#include "tests/platforms/gateway/discord_channel.hpp"
#include "tests/support/log_lines.hpp"

namespace bot24::test {
namespace {

using namespace std::chrono_literals;

json::value slash(DiscordChannel& discord, const Speaker& speaker, const std::string& name,
                  const std::string& text = {}) {
  return discord.interact(
      speaker, 2, {{"name", name}, {"options", json::array(1, json::object{{"value", text}})}});
}

json::value press(DiscordChannel& discord, const Speaker& speaker, const json::value& callback,
                  const std::string& label) {
  for (const auto& button : callback.at_pointer("/data/components/0/components").as_array()) {
    if (button.at("label").as_string() == label)
      return discord.interact(speaker, 3, {{"custom_id", button.at("custom_id")}});
  }
  throw std::runtime_error("there is no button " + label + " in " + json::serialize(callback));
}

json::value fill_in(DiscordChannel& discord, const Speaker& speaker, const json::value& form,
                    const std::string& text) {
  const json::object field{{"component", json::object{{"value", text}}}};
  return discord.interact(
      speaker, 5,
      {{"custom_id", form.at_pointer("/data/custom_id")}, {"components", json::array(1, field)}});
}

std::string content_of(const json::value& callback) {
  return JsonView(callback)["data"]["content"].text();
}
bool is_private(const json::value& callback) {
  return (static_cast<std::uint64_t>(JsonView(callback)["data"]["flags"].number()) & 64U) != 0;
}

}  // namespace

TEST_CASE("without the content intent it says so once, and plays by its Answer button") {
  const LogLines log;
  DiscordChannel discord({}, false);
  const auto dealt = slash(discord, ann, "play", "3 3 8 8");
  CHECK(log.count("Message Content intent is off") == 1);
  CHECK(discord.gateway.identifies == 2);
  CHECK_FALSE(is_private(dealt));

  const auto form = press(discord, bo, dealt, "Answer");
  CHECK(form.at("type") == 9);
  const auto slip = fill_in(discord, bo, form, "3+3+8+8");
  CHECK(is_private(slip));
  const auto won = fill_in(discord, bo, press(discord, bo, slip, "Answer"), "8/(3-8/3)");
  CHECK_THAT(content_of(won), has("Bo: ✅"));
  CHECK_FALSE(is_private(won));
  CHECK(log.count(DiscordChannel::callback_token) == 0);
}

TEST_CASE("a hint is private, so each player climbs their own") {
  DiscordChannel discord;
  const auto dealt = slash(discord, ann, "play");
  for (const auto* heading : {"Hint 1", "Hint 2"}) {
    const auto hint = press(discord, bo, dealt, "hint");
    CHECK(is_private(hint));
    CHECK_THAT(content_of(hint), has(heading));
  }
  CHECK_THAT(content_of(slash(discord, ann, "hint")), has("Hint 1"));
}

TEST_CASE("each member can try the daily puzzle in private, and be pushed the next") {
  DiscordChannel discord;
  const auto post = slash(discord, ann, "daily");
  auto text = content_of(post);
  const auto answer = discord.answer_to({text.replace(0, std::string("📅").size(), "🎴")});
  for (const auto& member : {ann, bo}) {
    const auto own = press(discord, member, post, "Answer in private");
    const auto solved = fill_in(discord, member, press(discord, member, own, "Answer"), answer);
    CHECK((is_private(own) && is_private(solved)));
    CHECK_THAT(content_of(solved), has("Daily streak: 1 day"));
    if (member.id == bo.id) press(discord, member, own, "subscribe");
  }
  CHECK_THAT(discord.hear().text, has("Ann is the first here"));
  CHECK_THAT(content_of(slash(discord, ann, "daily")), has("Ann (") && has("Bo ("));
  discord.bot().advance(24h);
  CHECK_THAT(discord.hear().text, has("2027-01-05"));
  CHECK(discord.api.requests("/channels/1002/messages").size() == 1);
}

TEST_CASE("a direct channel that fails to open is tried again, and then kept") {
  DiscordChannel discord;
  discord.interact(bo, 3, {{"custom_id", "24:alone:subscribe 11:00"}});
  // The client itself repeats a call that a kept connection drops.
  const auto failure =
      GENERATE(StandIn::Answer(json_answer(R"({"code":40003})", 400)), StandIn::Answer());
  for (int count = 0; count < 4; ++count) discord.api.once("/users/@me/channels", failure);
  discord.bot().advance(1h);
  CHECK_THAT(discord.hear_later().text, has("2027-01-04"));
  discord.bot().send_due();
  discord.bot().advance(24h);
  CHECK_THAT(discord.hear().text, has("2027-01-05"));
  CHECK(discord.api.requests("/users/@me/channels").size() == 5);
}

TEST_CASE("a removal or a deleted channel ends a subscription, and an outage does not") {
  DiscordChannel discord;
  discord.ask(ann, Place::group, "/subscribe");
  discord.bot().send_due();
  discord.gateway.offer("GUILD_DELETE", {{"id", "9"}, {"unavailable", true}});
  CHECK_THAT(discord.ask(ann, Place::group, "/unsubscribe").text, !has("no subscription"));
  discord.ask(ann, Place::group, "/subscribe");
  discord.gateway.offer("GUILD_UPDATE", {{"id", "9"}});
  SECTION("a removal") { discord.gateway.offer("GUILD_DELETE", {{"id", "9"}}); }
  SECTION("a deleted channel") {
    discord.gateway.offer("CHANNEL_DELETE", {{"id", DiscordChannel::group_id}, {"guild_id", "9"}});
  }
  CHECK_THAT(content_of(slash(discord, ann, "unsubscribe")), has("no subscription"));
}

TEST_CASE("a global limit pauses every channel for as long as it says, but no interaction") {
  DiscordChannel discord;
  discord.api.once("/channels/5000/messages",
                   GENERATE(json_answer(R"({"retry_after":30,"global":true})", 429),
                            net::Response{429, {{"Retry-After", "30"}}, "error code: 1015"}));
  const auto began = discord.bot().now();
  discord.say(ann, Place::group, "1 1 1 1");
  discord.api.requests("/channels/5000/messages", 1);
  discord.bot().send_due();
  discord.say(bo, Place::direct, "1 4 5 6");
  CHECK_THAT(content_of(slash(discord, ann, "solve", "3 3 8 8")), has("= 24"));
  const auto first = discord.hear_later().text;
  CHECK(discord.bot().now() - began >= 30s);
  CHECK_THAT(first + discord.hear_later().text, has("1 1 1 1") && has("1 4 5 6"));
}

TEST_CASE("a server's nickname is not taken into its member's own chat") {
  const auto name_for = [](const std::string& button) {
    auto event = json::parse(R"({"id":"1","type":3,"guild_id":"9","channel_id":"5",
        "member":{"nick":"Nick","user":{"id":"7","global_name":"Ann"}}})");
    event.as_object()["data"].emplace_object()["custom_id"] = button;
    return platforms::discord::read_interaction(JsonView(event), {}).value().message.user.name;
  };
  CHECK(name_for("24:here:daily") == "Nick");
  CHECK(name_for("24:alone:daily") == "Ann");
}

TEST_CASE("tied places are no numbered list") {
  service::Push push;
  push.replies.push_back({.text = "4. Ann 2. x\n4. Bo\n10. Cy\n1.5 s"});
  const auto body = platforms::discord::message_body(push, wording::Catalogues(), "https://a.test");
  CHECK(body.at("content").as_string() == "4\\. Ann 2. x\n4\\. Bo\n10\\. Cy\n1.5 s");
}

TEST_CASE("only those who manage the server change its settings") {
  DiscordChannel discord;
  CHECK_THAT(content_of(slash(discord, bo, "set", "level hard")), has("Only an admin"));
  CHECK_THAT(content_of(slash(discord, ann, "set", "level hard")), has("Saved"));
  CHECK_THAT(discord.ask(bo, Place::group, "/set level easy").text, has("Only an admin"));
  discord.gateway.offer(
      "GUILD_ROLE_UPDATE",
      {{"guild_id", "9"}, {"role", json::object{{"id", "managers"}, {"permissions", "0"}}}});
  CHECK_THAT(discord.ask(ann, Place::group, "/set level easy").text, has("Only an admin"));
}

TEST_CASE("a vote is public, and nobody is offered a button that erases them") {
  DiscordChannel discord;
  slash(discord, ann, "play");
  CHECK_FALSE(is_private(slash(discord, bo, "skip")));
  const auto question = slash(discord, bo, "24", "forget me");
  CHECK(is_private(question));
  CHECK_FALSE(JsonView(question)["data"]["components"].exists());
}

TEST_CASE(
    "a timeout that the channel refused comes with the next command, and leaves a hint private") {
  DiscordChannel discord;
  discord.api.on("/channels/5000/messages", json_answer(R"({"code":50001})", 403));
  discord.api.on("/webhooks/24/interaction-token", json_answer("{}"));
  slash(discord, ann, "play");
  discord.bot().advance(90s);
  discord.bot().send_due();
  const auto hint = slash(discord, bo, "hint", "1 5 5 5");
  CHECK(is_private(hint));
  const auto rest =
      json::parse(discord.api.requests("/webhooks/24/interaction-token", 1).at(0).body);
  CHECK_THAT(JsonView(rest)["content"].text(), has("Time is up") && !has("Hint"));
  CHECK(rest.at("flags") == 4);
}

TEST_CASE("mentions are no numbers, and an escaped star multiplies") {
  DiscordChannel discord;
  discord.ask(ann, Place::group, "/play 1 2 3 4");
  CHECK_THAT(discord.ask(bo, Place::group, R"(<@24> 1\*2\*3\*4 <:yay:1234>)").text,
             has("Correct!"));
}

TEST_CASE("a deal whose interaction has expired goes to the channel") {
  DiscordChannel discord;
  discord.interact(ann, 2, {{"name", "play"}}, json_answer(R"({"code":10062})", 404));
  CHECK_THAT(discord.hear().text, has("New hand"));
}

TEST_CASE("a slow store gets the interaction deferred, and the reply follows", "[sqlite]") {
  DiscordChannel discord;
  const LogLines log;
  discord.ask(ann, Place::group, "/set level easy");
  discord.bot().send_due();
  const auto other_writer = discord.bot().store().connect();
  other_writer->run("BEGIN IMMEDIATE");
  // Each of these waits a second for the store.
  for (int count = 0; count < 4; ++count) discord.say(ann, Place::group, "/set level easy");
  CHECK(slash(discord, ann, "play").at("type") == 5);
  other_writer->run("COMMIT");
  CHECK_THAT(discord.api.requests(DiscordChannel::deferral_path, 1).at(0).body, has("New hand"));
  CHECK_THAT(discord.hear_until("New hand"), has("New hand (easy)"));
  CHECK(log.count("Discord error") + log.count("status 405") == 0);
}

TEST_CASE("a channel whose limit is used up waits for its reset, and holds up no other") {
  DiscordChannel discord;
  discord.headers = {{"X-RateLimit-Remaining", "0"}, {"X-RateLimit-Reset-After", "4.5"}};
  discord.ask(ann, Place::group, "1 1 1 1");
  discord.bot().send_due();
  const auto began = discord.bot().now();
  discord.say(ann, Place::group, "1 4 5 6");
  CHECK_THAT(discord.ask(bo, Place::direct, "3 3 8 8").text, has("3 3 8 8"));
  CHECK_THAT(discord.hear_later().text, has("1 4 5 6"));
  CHECK(discord.bot().now() - began >= 4500ms);
}

TEST_CASE("a picture that the channel does not allow costs only the picture") {
  DiscordChannel discord;
  discord.api.once("/channels/5000/messages", json_answer(R"({"code":50013})", 403));
  const auto dealt = discord.ask(ann, Place::group, "/play");
  CHECK_FALSE(dealt["attachments"].exists());
  CHECK_THAT(discord.api.requests("/channels/5000/messages").at(0).body, has("PNG"));
}

TEST_CASE("another program's commands are neither removed nor answered") {
  const bool strict = GENERATE(false, true);
  DiscordChannel discord(Settings{{"discord.strict", strict ? "true" : "false"}});
  const auto calls = discord.api.requests("/applications/24/commands", 2);
  CHECK(calls.at(0).query.get("with_localizations") == "true");
  CHECK(calls.at(1).method == "PUT");
  CHECK_THAT(calls.at(1).body,
             has(R"({"type":1,"name":"roll"})") && has(R"({"type":2,"name":"24"})"));
  // In strict mode it adds only /24.
  CHECK((calls.at(1).body.find("Theirs") != std::string::npos) == strict);
  CHECK((json::parse(calls.at(1).body).as_array().size() == 4) == strict);

  discord.gateway.offer("INTERACTION_CREATE", json::parse(R"({"id":"77","type":2,"token":"t",
      "guild_id":"9","channel_id":"5000","member":{"user":{"id":"1"}},"data":{"name":"roll"}})")
                                                  .as_object());
  CHECK_THAT(content_of(slash(discord, ann, "24", "play")), has("New hand"));
  CHECK(discord.api.requests("/interactions/77/t/callback").empty());
}

TEST_CASE("a wrong token gets one line, and check-config names it") {
  const LogLines log;
  DiscordChannel discord(Settings{{"discord.token", "wrong-token"}});
  discord.bot().advance_until([&] { return log.count("discord.token is refused") == 1; }, 0s);
  CHECK(log.count("wrong-token") == 0);
  auto settings = discord.credentials();
  discord.api.on("/applications/@me", json_answer(R"({"flags":0})"));
  CHECK_THAT(findings_with(settings), has("ok: discord.token is accepted") && has("intent is off"));
  settings["discord.token"] = "wrong-token";
  CHECK_THAT(findings_with(settings), has("wrong: discord.token is refused"));
  CHECK(discord.gateway.identifies == 0);
}

}  // namespace bot24::test
