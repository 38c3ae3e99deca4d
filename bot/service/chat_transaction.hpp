#pragma once

#include "bot/game/turn.hpp"
#include "bot/service/apply.hpp"
#include "bot/service/chat_records.hpp"
#include "bot/wording/reply_writer.hpp"

namespace bot24::service {

store::Timers timers_of(const game::ChatState& state, const game::Rules& rules);

struct Outgoing {
  chat::Replies replies;
  store::Label label;
};

/// One chat for the length of one transaction. It loads the chat, plays events, carries out their
/// effects, and saves it.
class ChatTransaction final {
 public:
  using Access = ChatRecords::Access;
  enum class Asker { named, unnamed };

  /// `request` is the message that is being answered, if any.
  ChatTransaction(store::Transaction& tables, Context& context, const game::Chat& chat,
                  const Request* request = nullptr, Access access = Access::write);
  ChatTransaction(const ChatTransaction&) = delete;
  ChatTransaction& operator=(const ChatTransaction&) = delete;

  const game::GameContext& game() const { return game_; }

  /// Stores what comes of the event and queues its push. Returns what it adds to the answer.
  Outgoing play(const game::Event& event);
  /// Ends a round, and pushes a daily puzzle and a league's news, that are due. False if nothing
  /// was.
  bool fire_timers();
  /// The bot is blocked or removed.
  void leave();
  /// `always`: even if the state is unchanged, since its timers may be out of date.
  Committed save(bool always = false);

  // These need a request.
  /// Set if its message was handled before.
  const std::optional<std::string>& stored_replies() const { return loaded_.stored_replies; }
  wording::ReplyWriter writer() const;
  Outgoing play_request();
  /// The reply to a move that only reads. Empty if it would change its player or their nickname.
  std::optional<chat::Reply> look_up();
  /// Keeps the message's id, and for a repeat its replies.
  void record_message(const chat::Replies& replies);
  void queue_reply(Outgoing answer, Asker asker = Asker::named);
  /// As the chat is to see them now.
  chat::Replies with_names(chat::Replies replies);

 private:
  commands::Played take_requested_turn();
  Outgoing carry_out(commands::Played played);
  wording::Voice voice_for(const game::PushTarget& target,
                           std::size_t max_bytes = chat::usual_reply_bytes) const;
  game::PushTarget requested_voice() const;
  std::string senders_nickname() const;
  bool lacks_seat();
  void note_addressee(chat::Reply& reply);
  bool is_sender(const std::string& user) const;
  game::Player player(const std::string& user);
  void store_players(const game::Effects& effects);
  void share_with_leagues(const game::DailyResult& result);
  void erase_user(const std::string& user);
  void queue(store::Queued push, const chat::Replies& replies);

  store::Transaction& tables_;
  Context& context_;
  const game::Chat& chat_;
  const Request* request_;
  /// The sender's record in it follows each change.
  store::Loaded loaded_;
  const game::ChatState& as_read_;
  ChatRecords records_;
  game::GameContext game_;
  std::size_t pushes_ = 0;
  Committed committed_;
};

/// Plays an event that no message brought, and saves the chat.
void play_event(store::Transaction& tables, Context& context, const game::Chat& chat,
                const game::Event& event);

}  // namespace bot24::service
