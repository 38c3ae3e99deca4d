#pragma once

#include "bot/chat/reply.hpp"
#include "bot/chat/wording/speaker.hpp"
#include "bot/service/context.hpp"
#include "bot/store/store.hpp"

namespace bot24::service {

/// No push or queued reply is delivered later than this.
inline constexpr std::chrono::hours push_lifetime{24};

store::Timers timers_of(const game::ChatState& state, const game::Rules& rules);

/// One chat's game for the length of one transaction: it loads the table, turns what happens there
/// into replies and pushes, and saves it.
class Sitting {
 public:
  Sitting(store::Transaction& transaction, Context& context, const game::Chat& chat,
          game::Reach reach);
  Sitting(const Sitting&) = delete;
  Sitting& operator=(const Sitting&) = delete;

  game::Table& table() { return table_; }

  const game::ChatState& state_before() const { return loaded_; }

  /// In the chat's language, or else in this one.
  chat::Speaker speaker(const std::string& language, std::size_t room) const;
  /// Words the outcomes told since the last call.
  chat::Replies take_replies(const std::string& language, std::size_t room);

  /// Ends a round and pushes a daily puzzle that are due.
  void fire_timers();

  /// Adds the pushes that wait for a reply, as far as there is room.
  void add_held_pushes(chat::Replies& replies, std::size_t room);

  /// The chat has seen a push.
  void note_seen(store::Topic topic, game::Instant at);

  /// The bot is blocked or removed.
  void leave();

  /// Whether a sender has something new to deliver.
  bool has_queued() const { return queued_; }
  void queue(store::Queued push, const chat::Replies& replies);

  /// `always`: even if the state is unchanged, since its timers may be out of date.
  void save(bool always = false);

 private:
  void push(store::Topic topic, const game::Voice& voice, game::Instant expires_at);
  bool is_todays_unseen_puzzle(const chat::Replies& replies) const;

  store::Transaction& transaction_;
  Context& context_;
  std::mt19937_64 random_;
  game::ChatState loaded_;
  game::Table table_;
  bool queued_ = false;
};

}  // namespace bot24::service
