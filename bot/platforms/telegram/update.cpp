#include "bot/platforms/telegram/update.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/predicate.hpp>

#include "bot/chat/tickets.hpp"
#include "bot/commands/menu.hpp"
#include "bot/wording/catalogue.hpp"

namespace bot24::platforms::telegram {
namespace {

using chat::Event;
using game::Role;
using kit::JsonView;

/// What people send, as against the notices that Telegram puts in a chat.
constexpr std::array attachments{"animation", "audio", "contact",   "dice",    "document",
                                 "location",  "photo", "poll",      "sticker", "story",
                                 "video",     "voice", "video_note"};

std::string_view leading_name(std::string_view text) {
  return {text.begin(), std::ranges::find_if_not(text, boost::is_alnum() || boost::is_any_of("_"))};
}

std::string text_of(JsonView message) {
  return message[message["text"].is_text() ? "text" : "caption"].text();
}

/// As in `/play@otherbot`.
bool commands_another_bot(std::string_view text, const Identity& me) {
  const auto command = text.substr(0, text.find_first_of(" \n"));
  const auto at = command.find('@');
  return command.starts_with('/') && at != std::string_view::npos &&
         !boost::iequals(leading_name(command.substr(at + 1)), me.username);
}

/// The menu's commands must be in Latin letters, whatever language it describes them in.
bool is_menu_command(std::string_view text) {
  static const auto commands = bot24::commands::menu_commands();
  return text.starts_with('/') && std::ranges::count(commands, leading_name(text.substr(1))) > 0;
}

/// False if there was none. A username is ASCII, so the entities' UTF-16 offsets are not needed.
bool remove_mentions(std::string& text, const Identity& me) {
  bool found = false;
  for (auto at = text.find('@'); at != std::string::npos; at = text.find('@', at + 1)) {
    const auto name = leading_name(std::string_view(text).substr(at + 1));
    if (name.empty() || !boost::iequals(name, me.username)) continue;
    text.replace(at, name.size() + 1, " ");
    found = true;
  }
  if (found) text.erase(0, text.find_first_not_of(' '));
  return found;
}

/// Every message of a forum's topic is formally a reply to the notice that opened it.
bool replies_to(JsonView message, const Identity& me) {
  const auto quoted = message["reply_to_message"];
  return !me.id.empty() && quoted["from"]["id"].id() == me.id &&
         !quoted["forum_topic_created"].exists();
}

/// Who speaks where. `place` is a message, or anything else with a chat.
std::optional<Update> update_from(JsonView from, JsonView place) {
  const auto type = place["chat"]["type"].text();
  const bool group = type == "group" || type == "supergroup";
  if (!place["chat"]["id"].is_number() || (!group && type != "private")) return std::nullopt;
  Update update;
  auto& message = update.message;
  // A group's id is negative, so it is never a person's.
  message.chat = {platform_name, place["chat"]["id"].id(), group,
                  place["is_topic_message"].flag() ? place["message_thread_id"].id() : ""};
  message.user = {from["id"].id(), from["first_name"].text()};
  if (from["last_name"].is_text()) message.user.name += " " + from["last_name"].text();
  message.language = from["language_code"].id();
  return update;
}

std::optional<Update> read_message(JsonView source, const Identity& me) {
  auto update = update_from(source["from"], source);
  if (!update) return std::nullopt;
  auto& message = update->message;
  if (source["migrate_to_chat_id"].is_number()) {
    update->moved_to = source["migrate_to_chat_id"].id();
    return update;
  }
  if (source["migrate_from_chat_id"].is_number()) {
    update->moved_to = std::exchange(message.chat.id, source["migrate_from_chat_id"].id());
    return update;
  }

  if (source["is_automatic_forward"].flag()) return std::nullopt;
  if (const auto mask = source["sender_chat"]; mask.is_object()) {
    // Only an anonymous admin writes as the group itself.
    const auto role = mask["id"].id() == message.chat.id ? Role::admin : Role::member;
    message.user = {mask["id"].id(), mask["title"].text(), role};
  } else if (source["from"]["is_bot"].flag()) {
    return std::nullopt;
  }

  if (message.chat.group) message.reply_token = source["message_id"].id();
  message.sent_at = source["date"].time();
  message.text = text_of(source);
  if (message.text.empty()) {
    message.event = Event::unreadable;
    const auto has = [&](const char* kind) { return source[kind].exists(); };
    return std::ranges::any_of(attachments, has) ? update : std::nullopt;
  }
  if (commands_another_bot(message.text, me)) return std::nullopt;
  message.from_menu = !message.language.empty() && is_menu_command(message.text);
  // As in `/play@thisbot`.
  message.is_for_this_bot =
      message.text.starts_with('/') && message.text.find('@') < message.text.find_first_of(" \n");
  const bool mentioned = remove_mentions(message.text, me);
  message.addressed = mentioned || replies_to(source, me);
  // People also reply to a round's message just to talk about it.
  message.silent_fallback = message.chat.group && !mentioned;
  if (!message.chat.group && (message.text + " ").starts_with("/start ") &&
      !chat::find_ticket(message.text)) {
    message.event = Event::arrived;
  }
  return update;
}

std::optional<Update> read_press(JsonView press) {
  auto update = update_from(press["from"], press["message"]);
  if (!update) return std::nullopt;
  update->press = press["id"].id();
  update->message.text = press["data"].text();
  update->message.addressed = true;
  update->message.is_for_this_bot = true;
  return update;
}

bool is_outside(JsonView member) {
  const auto status = member["status"].text();
  const auto is_member = member["is_member"];
  return status == "kicked" || status == "left" || (is_member.is_flag() && !is_member.flag());
}

std::optional<Update> read_membership(JsonView change) {
  auto update = update_from(change["from"], change);
  if (!update) return std::nullopt;
  const bool left = is_outside(change["new_chat_member"]);
  // In a private chat, `/start` follows.
  const bool joined = is_outside(change["old_chat_member"]) && update->message.chat.group;
  update->message.event = left ? Event::left : Event::arrived;
  return left || joined ? update : std::nullopt;
}

}  // namespace

boost::json::array wanted_updates() { return {"message", "callback_query", "my_chat_member"}; }

bool names_someone(JsonView update) {
  const auto message = update["message"];
  return text_of(message).find('@') != std::string::npos ||
         message["reply_to_message"]["from"]["is_bot"].flag();
}

std::optional<Update> read_update(JsonView source, const Identity& me) {
  auto update = read_message(source["message"], me);
  if (!update) update = read_press(source["callback_query"]);
  if (!update) update = read_membership(source["my_chat_member"]);
  if (!update || (update->message.user.id.empty() && update->moved_to.empty())) return std::nullopt;
  update->message.id = source["update_id"].id();
  return update;
}

}  // namespace bot24::platforms::telegram
