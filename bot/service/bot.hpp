#pragma once

#include <stdexcept>
#include <string>

#include "bot/chat/catalogue.hpp"
#include "bot/chat/message.hpp"
#include "bot/chat/reply.hpp"
#include "bot/service/glance.hpp"
#include "bot/service/room_plan.hpp"
#include "bot/service/sender.hpp"
#include "bot/store/peers.hpp"

namespace bot24::service {

using store::Peers;

/// The bot cannot take this now, and the caller should try again.
struct Busy : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The bot as the platforms see it. Called from any thread.
class Bot {
 public:
  virtual ~Bot() = default;

  /// Resumes once every change is on disk. When the store fails, the replies say "try again";
  /// those are returned whatever the message's route, as are solutions that could not be queued.
  virtual awaitable<chat::Replies> handle(chat::Message message) = 0;

  /// Runs a long search off the I/O threads. Throws Busy when too many are waiting.
  virtual awaitable<solver::Solutions> solve(solver::Puzzle puzzle) = 0;

  /// A PNG of the puzzle's cards, drawn off the I/O threads. Empty if that cannot be done now.
  virtual awaitable<std::optional<std::string>> picture(solver::Puzzle puzzle) = 0;

  /// Sees every change committed before the call. Empty for a room that does not exist. Throws if
  /// the store fails.
  virtual awaitable<std::optional<Glance>> glance(game::Chat chat, std::string user) = 0;

  /// Lets `room` make rooms. Call it before the first message.
  virtual void host_rooms(RoomPlan plan) = 0;

  /// Counts as a use of the room. False if it does not exist. Throws if the store fails.
  virtual awaitable<bool> enter_room(game::Chat room) = 0;

  /// The stored secret of that name, which is `fresh` the first time. Throws if the store fails.
  virtual awaitable<std::string> keep_secret(std::string name, std::string fresh) = 0;

  /// Gives a chat's game, scores, subscription and pushes to a new id. Throws if the store fails.
  virtual awaitable<void> move_chat(game::Chat chat, std::string new_id) = 0;

  /// Starts delivering a platform's pushes. Without a sender they ride on each chat's next reply.
  /// Call it before the first message; the sender must outlive the I/O threads.
  virtual void add_sender(const std::string& platform, Sender& sender) = 0;

  /// A platform's connection is back, so pushes that are backing off may go now.
  virtual void retry_now(const std::string& platform) = 0;

  /// The replica that sends for a platform holds the lease of that name.
  virtual Peers& peers() = 0;

  virtual game::Instant now() const = 0;
  virtual const chat::Catalogues& catalogues() const = 0;
};

}  // namespace bot24::service
