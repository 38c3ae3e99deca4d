#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bot/game/basics.hpp"

namespace bot24::game {
struct PageMove;
}

namespace bot24::chat {

inline constexpr std::size_t max_text_characters = 4096;
/// Within what Telegram takes in one message.
inline constexpr std::size_t usual_reply_bytes = 3500;

struct User {
  std::string id;
  /// As the platform gives it, if it does. The service tidies and shortens it.
  std::string name;
  game::Role role = game::Role::unknown;
};

enum class Event {
  text,
  /// The user followed the account or opened the chat.
  arrived,
  /// The user unfollowed or blocked the bot, or the group removed it.
  left,
  /// A picture, a sticker, or something else without text.
  unreadable,
};

/// How the replies to a message travel.
enum class Route {
  /// Replies are returned, and the platform puts them in its response.
  response,
  /// Replies are committed to the outbox with the change, and none is returned.
  outbox,
  /// Returned if the message changes nothing and the platform's pace lets its chat be sent
  /// something now. Otherwise by the outbox.
  response_within_pace,
};

struct Message {
  /// Unique within the chat. A message without one is never taken for a repeat.
  std::string id;
  game::Chat chat;
  User user;
  std::string text;
  /// For a platform that does not mark where a mention ends: the text with more of it cut off. If
  /// `text` asks nothing of the bot, the first of these that does is taken.
  std::vector<std::string> other_texts;
  Event event = Event::text;
  bool addressed = false;
  /// For when neither the chat's settings nor the message's words name one: `zh`, `en-GB`.
  std::string language;
  /// The words came from a menu that has only one language, so they name none.
  bool from_menu = false;
  /// Whether a direct message that is not for the bot is left unanswered.
  bool silent_fallback = false;
  /// Other features share the chat, so only what is surely for the game is taken, and suggestions
  /// name the game.
  bool strict = false;
  /// The platform says that it is for this very bot, as for a press of one of its buttons.
  bool is_for_this_bot = false;

  /// A hint would reach only its sender, even in a group.
  bool gets_private_hints = false;

  /// When its user sent it, by the platform's clock.
  std::optional<std::chrono::sys_seconds> sent_at;
  /// From the page: a move in place of words.
  std::shared_ptr<const game::PageMove> move;
  /// The zone of its sender's device, as `canonical_zone` names it, if that is known.
  std::string device_zone;
  /// Stands for its sender's network address, where anyone can become a new user.
  std::optional<std::uint64_t> address;
  /// For a message from the page: the address at which its sender has that open.
  std::string page_url;

  Route route = Route::response;
  /// Whatever the platform needs to answer this very message. It comes back in the `Push`.
  std::string reply_token;
  /// For all the replies' texts together. Lists are cut to fit.
  std::size_t max_reply_bytes = usual_reply_bytes;
};

}  // namespace bot24::chat
