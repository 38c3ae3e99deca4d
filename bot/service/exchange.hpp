#pragma once

#include "bot/chat/message.hpp"
#include "bot/game/intent.hpp"
#include "bot/service/sitting.hpp"

namespace bot24::service {

/// A message that has been read, on its way to being committed.
struct Exchange {
  chat::Message message;
  /// For the replies, unless the chat has set one.
  std::string language;
  /// A turn to take, or else replies that needed none.
  std::optional<game::Intent> intent;
  chat::Replies replies;
};

struct Committed {
  /// Those that the platform is to put in its response.
  chat::Replies replies;
  bool queued = false;
  /// That of the first reply, however it travels.
  std::optional<chat::Kind> kind;
};

/// Commits the message's turn, its id, its replies and the pushes that ride on them.
Committed commit(store::Transaction& transaction, Context& context, game::Reach reach,
                 const Exchange& exchange);

/// What a message that is delivered again gets. Replies in the outbox are not sent twice.
chat::Replies repeat(const chat::Message& message, std::string_view stored_replies);

}  // namespace bot24::service
