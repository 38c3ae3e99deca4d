#pragma once

#include <cstddef>
#include <string>

#include "bot/game/basics.hpp"
#include "bot/game/chat.hpp"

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
  /// They are returned, and the platform puts them in its response.
  response,
  /// They are committed to the outbox with the change, and none is returned.
  outbox,
  /// By the outbox if the message changed something, and otherwise returned.
  outbox_if_changed,
};

struct Message {
  /// Unique within the chat. A message without one is never taken for a repeat.
  std::string id;
  game::Chat chat;
  User user;
  std::string text;
  Event event = Event::text;
  bool addressed = false;
  /// For when neither the chat's settings nor the message's words name one: `zh`, `en-GB`.
  std::string language;
  /// Whether a direct message that is not for the bot is left unanswered.
  bool silent_fallback = false;

  Route route = Route::response;
  /// Whatever the platform needs to answer this very message. It comes back in the `Push`.
  std::string reply_token;
  /// The room for all the replies' texts together. Lists are cut to fit.
  std::size_t max_reply_bytes = usual_reply_bytes;
};

}  // namespace bot24::chat
