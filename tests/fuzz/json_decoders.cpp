#include <stdexcept>

#include "bot/chat/text.hpp"
#include "bot/platforms/api/incoming.hpp"
#include "bot/platforms/onebot/event.hpp"
#include "bot/platforms/relay/chat_id.hpp"
#include "bot/platforms/telegram/update.hpp"
#include "bot/platforms/web/incoming.hpp"
#include "bot/platforms/wecom/callback.hpp"
#include "tests/fuzz/promises.hpp"
#include "tests/fuzz/targets.hpp"

namespace bot24::fuzz {
namespace {

using namespace platforms;
using relay::JsonView;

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
  const auto parsed = relay::parse_json(body);
  const JsonView source(parsed);
  const auto update = telegram::read_update(source, {.id = "24", .username = "bot24"});
  if (!telegram::names_someone(source)) {
    const auto unaided = telegram::read_update(source, {});
    require(unaided.has_value() == update.has_value() &&
                (!update || unaided->message.text == update->message.text),
            "an update that names nobody can be read without the bot's identity");
  }
  if (!update) return;
  require(relay::parse_json(update->message.chat.id).is_int64(), "a chat can be written to");
  if (update->moved_to.empty()) return require_decoded(update->message);
  require(relay::parse_json(update->moved_to).is_int64(), "a moved chat can be written to");
}

void fuzz_onebot(std::string_view body) {
  const auto parsed = relay::parse_json(body);
  const auto incoming = onebot::read_event(JsonView(parsed));
  if (!incoming) return;
  const auto& message = incoming->message;
  require_decoded(message);
  require(relay::native_id(message.chat) ==
              JsonView(parsed)[message.chat.group ? "group_id" : "user_id"].id(),
          "the reply goes to the event's chat");
  require(message.user.id != message.reply_token || message.event != chat::Event::text,
          "the bot does not answer itself");
}

void fuzz_wecom(std::string_view body) {
  static const wecom::CallbackReader named(catalogues(), "24点 Bot");
  static const wecom::CallbackReader nameless(catalogues(), "");
  const auto parsed = relay::parse_json(body);
  for (const auto* callbacks : {&named, &nameless}) {
    if (const auto message = callbacks->read(JsonView(parsed))) require_decoded(*message);
  }
}

void fuzz_api(std::string_view body) {
  try {
    const auto message = api::to_message(body);
    require_decoded(message);
    require_short(message.text);
    require(!message.id.empty(), "a repeat can be told");
  } catch (const std::invalid_argument& refusal) {
    require_explained(refusal);
  }
}

void fuzz_web(std::string_view body) {
  try {
    const auto [text, language, name] = web::read_incoming(body);
    require_decoded(
        {.chat = {.id = "room"}, .user = {"ann", name}, .text = text, .language = language});
    require_short(text);
    require(!catalogues()[language].language().empty(), "any tag finds a language");
  } catch (const std::invalid_argument& refusal) {
    require_explained(refusal);
  }
}

}  // namespace bot24::fuzz
