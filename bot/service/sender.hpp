#pragma once

#include <string>

#include "bot/async/waiting.hpp"
#include "bot/chat/message.hpp"
#include "bot/chat/reply.hpp"
#include "bot/game/basics.hpp"
#include "bot/service/owner/remedy.hpp"

namespace bot24::service {

using game::Reach;

/// One platform message, made of what waits in the outbox.
struct Push {
  /// Never reused. Unless messages are merged, it is the same on every retry.
  std::string id;
  game::Chat chat;
  /// The token of the message being answered; empty when the bot speaks first.
  std::string reply_token;
  chat::Replies replies;
  /// How many sends have failed, not counting those that the platform asked to put off.
  int attempts = 0;
};

struct Delivery {
  enum class Result {
    sent,
    /// It did not arrive, for a passing fault: try again, with backoff.
    retry,
    /// It may have arrived: try once more at most.
    unknown,
    /// The platform will not take it now: it rides on the chat's next reply.
    hold,
    /// It can never be delivered: drop it.
    refused,
    /// The bot is blocked or removed: drop the chat's pushes and end its subscription.
    gone,
  };

  Result result = Result::sent;
  /// For the log, which gets each lasting cause once. Never a secret or a URL.
  std::string cause;
  /// The delay that the platform asked for. It holds back only this chat.
  game::Duration retry_after{};
  Remedy remedy = Remedy::check_sending;
};

struct Pace {
  /// The least time between two messages: to one person, to one group, and overall.
  game::Duration direct{};
  game::Duration group{};
  game::Duration overall{};
  /// How many sends may be under way at once, each to a different chat. Retries and daily puzzles
  /// have as many again, and a reply that has hung for a second no longer counts.
  std::size_t at_once = 8;
  /// If set, a chat's interval doubles once it has had this many messages more than the doubled
  /// interval would have allowed.
  int burst = 0;
  /// All that waits for a chat goes as one message of up to this size. With 0, nothing is merged.
  std::size_t merged_bytes = 0;
  /// The least time before a daily push, where speaking first has a limit of its own.
  game::Duration daily{};

  game::Duration interval(bool to_group) const { return to_group ? group : direct; }
};

/// A platform's way to speak first. Called from any thread.
class Sender {
 public:
  virtual ~Sender() = default;

  virtual Reach reach_of(const game::Chat& chat) const = 0;
  virtual Pace pace() const = 0;
  /// False if someone in a direct chat cannot be matched to their groups, and so needs a receipt.
  virtual bool knows_members_in_private() const { return true; }
  /// False while only another replica could send, as when that one has the platform's socket.
  virtual bool can_send_here() const { return true; }
  /// An exception counts as `retry`.
  virtual awaitable<Delivery> send(Push push) = 0;
  /// A room has expired, or one of its members was ruled on or forgotten.
  virtual void on_changed(const game::Chat& /*room*/) {}
  /// Asked only for a group's message that came without a role, and whose command needs one.
  virtual awaitable<game::Role> role_of(const chat::Message& /*message*/) {
    co_return game::Role::unknown;
  }
};

}  // namespace bot24::service
