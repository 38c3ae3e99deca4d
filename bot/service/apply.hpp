#pragma once

#include "bot/service/context.hpp"
#include "bot/service/decide.hpp"
#include "bot/service/delivery/merging.hpp"

namespace bot24::service {

/// A message that has been read and admitted.
struct Request {
  chat::Message message;
  /// What was read of its chat before the transaction.
  store::Snapshot snapshot;
  game::Memo memo;
  Decision decision;

  /// These are made beforehand, since a transaction must be quick and may be run again.
  std::optional<std::pair<game::Question, game::Outcome>> searched;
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
  /// The replies that the platform puts in its response.
  chat::Replies replies;
  /// A sender has something new to deliver.
  bool queued = false;
  /// The kind of the first reply, however it travels.
  std::optional<chat::Kind> kind;
  /// To be counted once the transaction is committed.
  store::Counts counts;
  /// Other chats whose pages must then be brought up to date.
  std::vector<game::Chat> changed_rooms;
  /// What `Recent` is to keep of the sender, unless they are to be forgotten.
  std::optional<game::Memo> memo;
  std::vector<game::Puzzle> looked_up;
  bool sender_is_forgotten = false;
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
