#pragma once

#include "bot/game/intent.hpp"
#include "bot/service/context.hpp"
#include "bot/service/delivery/merging.hpp"

namespace bot24::service {

/// A message that has been read and admitted.
struct Request {
  chat::Message message;
  /// What was read of its chat before the transaction.
  store::Snapshot snapshot;
  /// For the replies, unless the chat has set one.
  std::string language;
  /// A move to make, or else replies that needed none.
  std::optional<game::Intent> intent;
  chat::Replies replies;
  /// When the message was read, a push was waiting for a reply or was due.
  bool owes_push = false;
  /// In seconds by the platform's clock, if that is more than rounding explains.
  std::optional<int> age;
  /// Set for an answer that was on its way long enough to tell.
  std::optional<game::Instant> answer_sent_at;

  /// These are made beforehand, since a transaction must be quick and may be run again.
  std::optional<game::Outcome> searched;
  std::optional<std::string> new_room_id;
};

/// The chat's timers may be due.
struct Tick {};

struct SendEnded {
  const Merged& merged;
  const Delivery& delivery;
  game::Instant began;
};

struct Committed {
  /// Those that the platform is to put in its response.
  chat::Replies replies;
  /// A sender has something new to deliver.
  bool queued = false;
  /// That of the first reply, however it travels.
  std::optional<chat::Kind> kind;
  /// To be counted once the transaction is committed.
  store::Counts counts;
  /// Other chats whose pages must then be brought up to date.
  std::vector<game::Chat> changed_rooms;
};

using Input = std::variant<std::reference_wrapper<const Request>, Tick, SendEnded>;

/// The one way in which a chat changes. The game's state, the scores, the message's id and all
/// that is to be sent are committed together.
Committed apply(store::Transaction& tables, Context& context, const game::Chat& chat,
                const Input& input);

/// What a message that is delivered again gets, before `show_names`. Replies in the outbox are not
/// sent twice.
chat::Replies repeat(const chat::Message& message, std::string_view stored_replies);

}  // namespace bot24::service
