#pragma once

#include <utility>  // Asio 1.81 uses std::exchange without including it.

#include <boost/asio/awaitable.hpp>
#include <string>

#include "bot/chat/reply.hpp"
#include "bot/game/chat.hpp"

namespace bot24::service {

using boost::asio::awaitable;
using game::Reach;

/// One platform message that waits in the outbox.
struct Push {
  /// Never reused, and the same on every retry.
  std::string id;
  game::Chat chat;
  /// That of the message which it answers; empty when the bot speaks first.
  std::string reply_token;
  chat::Replies replies;
};

struct Delivery {
  enum class Result {
    sent,
    /// A passing fault: try again, with backoff.
    retry,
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
  /// The delay that the platform asked for. It holds back all of that platform's pushes.
  game::Duration retry_after{};
};

struct Pace {
  /// The least time between two messages: to one person, to one group, and overall.
  game::Duration direct{};
  game::Duration group{};
  game::Duration overall{};
  /// How many sends may be under way at once, each to a different chat.
  std::size_t at_once = 8;
};

/// A platform's way to speak first. Called from any thread.
class Sender {
 public:
  virtual ~Sender() = default;

  virtual Reach reach() const = 0;
  /// For a platform whose chats differ in it.
  virtual Reach reach_of(const game::Chat& /*chat*/) const { return reach(); }
  virtual Pace pace() const = 0;
  /// False while only another replica could send, as when that one has the platform's socket.
  virtual bool can_send_here() const { return true; }
  /// An exception counts as `retry`.
  virtual awaitable<Delivery> send(Push push) = 0;
};

}  // namespace bot24::service
