#pragma once

#include <vector>

#include "bot/game/chat.hpp"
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
  bool push_waits = false;
  /// Set if this message was handled before.
  std::optional<std::string> stored_replies;
};

/// Each chat's game state, and its timers.
class Chats {
 public:
  explicit Chats(Connection& db) : db_(db) {}

  /// For work on a chat other than the transaction's own.
  void lock(const game::Chat& chat) { db_.lock("chats", chat.platform, chat.id); }

  Snapshot snapshot(const game::Chat& chat, const std::string& message_id, game::Instant now);
  /// The default state for a chat that has none.
  game::ChatState load(const game::Chat& chat);
  void save(const game::Chat& chat, const game::ChatState& state, const Timers& timers);
  void erase(const game::Chat& chat);
  /// Gives the chat's row to a new id, in place of any that it has.
  void move(const game::Chat& chat, const std::string& new_id);

  /// Those with a deadline by `now` come first, then those with a daily push by `now` or after
  /// `horizon`.
  std::vector<game::Chat> due(const std::string& platform, game::Instant now, game::Instant horizon,
                              std::size_t limit);
  std::optional<game::Instant> next_timer(const std::string& platform);

 private:
  Connection& db_;
};

}  // namespace bot24::store
