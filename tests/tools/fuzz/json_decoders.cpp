#include <stdexcept>

#include "bot/chat/text.hpp"
#include "bot/game/judge/judge.hpp"
#include "bot/platforms/discord/events.hpp"
#include "bot/platforms/discord/payloads.hpp"
#include "bot/platforms/kit/chat_id.hpp"
#include "bot/platforms/onebot/event.hpp"
#include "bot/platforms/qq/event.hpp"
#include "bot/platforms/telegram/update.hpp"
#include "bot/platforms/wecom/callback.hpp"
#include "bot/site/api/incoming.hpp"
#include "bot/site/mcp/protocol.hpp"
#include "bot/site/web/incoming.hpp"
#include "tests/tools/fuzz/promises.hpp"
#include "tests/tools/fuzz/targets.hpp"

namespace bot24::fuzz {
namespace {

using namespace platforms;
using kit::JsonView;

/// JSON is UTF-8, so a broken text is one that a decoder cut inside a character.
void require_decoded(const chat::Message& message) {
  require_storable(message);
  require(chat::is_valid_utf8(message.text), "a decoder keeps characters whole", message.text);
}

void require_short(std::string_view text) {
  require(chat::count_characters(text) <= chat::max_text_characters, "a text is within the limit");
}

/// It goes back to the caller inside JSON.
void require_explained(const std::invalid_argument& refusal) {
  const std::string_view why = refusal.what();
  require(!why.empty() && why.size() < 200 && chat::is_valid_utf8(why), "a refusal says why", why);
}

}  // namespace

void fuzz_telegram(std::string_view body) {
  const auto parsed = kit::parse_json(body);
  const JsonView source(parsed);
  const auto update = telegram::read_update(source, {.id = "24", .username = "bot24"});
  if (!telegram::names_someone(source)) {
    const auto unaided = telegram::read_update(source, {});
    require(unaided.has_value() == update.has_value() &&
                (!update || unaided->message.text == update->message.text),
            "an update that names nobody can be read without the bot's identity");
  }
  if (!update) return;
  require(kit::parse_json(update->message.chat.id).is_int64(), "a chat can be written to");
  if (update->moved_to.empty()) return require_decoded(update->message);
  require(kit::parse_json(update->moved_to).is_int64(), "a moved chat can be written to");
}

void fuzz_onebot(std::string_view body) {
  const auto parsed = kit::parse_json(body);
  const auto incoming = onebot::read_event(JsonView(parsed));
  if (!incoming) return;
  const auto& message = incoming->message;
  require_decoded(message);
  require(kit::native_id(message.chat) ==
              JsonView(parsed)[message.chat.group ? "group_id" : "user_id"].id(),
          "the reply goes to the event's chat");
  require(message.user.id != message.reply_token || message.event != chat::Event::text,
          "the bot does not answer itself");
}

void fuzz_wecom(std::string_view body) {
  const auto parsed = kit::parse_json(body);
  for (const auto* bot_name : {"24点 Bot", ""}) {
    const auto message = wecom::read_callback(JsonView(parsed), bot_name);
    if (!message) continue;
    require_decoded(*message);
    for (const auto& cut : message->other_texts) {
      require(chat::is_valid_utf8(cut), "a cut keeps characters whole", cut);
    }
  }
}

void fuzz_discord(std::string_view body) {
  const auto parsed = kit::parse_json(body);
  const JsonView event(parsed);
  discord::EventReader reader;
  for (const auto* type : {"READY", "GUILD_CREATE", "GUILD_ROLE_UPDATE"}) reader.note(type, event);
  if (const auto message = reader.read_message(event)) {
    require_decoded(*message);
    const service::Push echo{
        .chat = message->chat,
        .replies = {{.text = message->text, .suggestions = {{message->user.name, message->text}}}}};
    const boost::json::value sent =
        discord::message_body(echo, catalogues(), "https://example.com");
    const auto content = JsonView(sent)["content"].text();
    require(content.size() <= 2000 && chat::is_valid_utf8(content), "Discord takes the text",
            content);
  }
  static const auto commands = discord::slash_commands(catalogues());
  const auto interaction = discord::read_interaction(event, commands);
  if (!interaction) return;
  require_decoded(interaction->message);
  require(std::ranges::count(interaction->callback_path, '/') == 4, "a token stays one segment");
}

void fuzz_qq(std::string_view body) {
  const auto parsed = kit::parse_json(body);
  if (const auto message = qq::read_event(JsonView(parsed))) require_decoded(*message);
}

void fuzz_mcp(std::string_view body) {
  static const site::mcp::Tools tools(reader());
  const auto response = site::mcp::respond_to(body, nullptr, tools);
  if (response.status == 202) return;
  const auto parsed = kit::parse_json(response.body);
  require(JsonView(parsed)["result"].exists() != JsonView(parsed)["error"].exists(),
          "a request gets a result or an error", response.body);
  require(response.body.find('\n') == std::string::npos, "a response is one line");
}

void fuzz_api(std::string_view body) {
  try {
    const auto message = site::api::to_message(body);
    require_decoded(message);
    require_short(message.text);
    require(!message.id.empty(), "a repeat can be told");
  } catch (const std::invalid_argument& refusal) {
    require_explained(refusal);
  }
}

void fuzz_web(std::string_view body) {
  try {
    const auto incoming = site::web::read_incoming(body);
    require_decoded({.chat = {.id = "room"},
                     .user = {"ann", incoming.name},
                     .text = incoming.text,
                     .language = incoming.language});
    require_short(incoming.text);
    for (const auto& step :
         incoming.move ? incoming.move->shown.steps : std::vector<game::Step>{}) {
      require(game::read_postfix(game::postfix_of(step)) == step, "a step reads back");
      game::judge({{step}}, {{3, 3, 8, 8}, game::usual_target, true});
    }
    require(!catalogues()[incoming.language].language().empty(), "any tag finds a language");
  } catch (const std::invalid_argument& refusal) {
    require_explained(refusal);
  }
}

}  // namespace bot24::fuzz
