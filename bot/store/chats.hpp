#pragma once

#include <vector>

#include "bot/game/basics.hpp"
#include "bot/game/player.hpp"
#include "bot/game/state.hpp"
#include "bot/store/connection.hpp"

namespace bot24::store {

/// When a chat must be visited though nobody writes.
struct Timers {
  std::optional<game::Instant> deadline;
  std::optional<game::Instant> daily_push;
};

/// What a message needs to know before it is read.
struct Snapshot {
  game::ChatState state;
  /// The stored text of `state`. Empty if the store could not be read.
  std::optional<std::string> state_text;
  bool push_waits = false;
  bool sender_is_banned = false;
  /// Set if this message was handled before.
  std::optional<std::string> stored_replies;
};

/// What a transaction needs to know before it plays a message.
struct Loaded {
  /// Empty if the row is as the snapshot has it, so that it need not be decoded again.
  std::optional<game::ChatState> state;
  game::Player sender;
  /// The sender's in this chat. Unset before their first visit.
  std::optional<std::string> nickname;
  /// When the sender last played in this group.
  game::Date played_on;
  bool has_left_league = false;
  /// Set if this message was handled before.
  std::optional<std::string> stored_replies;
};

/// Each chat's game state, and its timers.
struct Chats {
  Connection& db;

  /// For work on a chat other than the transaction's own.
  void lock(const game::Chat& chat) { db.lock("chats", chat.platform, chat.id); }

  Snapshot snapshot(const game::Chat& chat, const std::string& message_id,
                    const std::string& sender, game::Instant now);
  /// The default state for a chat that has none.
  game::ChatState load(const game::Chat& chat);
  Loaded load(const game::Chat& chat, const std::string& message_id, const std::string& sender,
              const Snapshot& seen);
  void save(const game::Chat& chat, const game::ChatState& state, const Timers& timers);
  void erase(const game::Chat& chat);
  /// Gives the chat's row to a new id, in place of any that it has. Lock both first.
  void move(const game::Chat& chat, const std::string& new_id);

  /// Chats with a deadline by `now` come first, then chats with a daily push by `now`, then chats
  /// with either after `horizon`.
  std::vector<game::Chat> due(const std::string& platform, game::Instant now, game::Instant horizon,
                              std::size_t limit);
  std::int64_t count_subscribers(const std::string& platform);
  std::optional<game::Instant> next_timer(const std::string& platform);
};

}  // namespace bot24::store
