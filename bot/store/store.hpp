#pragma once

#include <exception>
#include <functional>
#include <memory>

#include "bot/store/chats.hpp"
#include "bot/store/messages.hpp"
#include "bot/store/outbox.hpp"
#include "bot/store/players.hpp"
#include "bot/store/puzzles.hpp"
#include "bot/store/rooms.hpp"
#include "bot/store/scores.hpp"
#include "bot/store/secrets.hpp"

namespace bot24::store {

/// The tables, for the length of one `transact` call.
struct Transaction {
  explicit Transaction(Connection& db)
      : chats(db),
        players(db),
        scores(db),
        messages(db),
        outbox(db),
        puzzles(db),
        rooms(db),
        secrets(db) {}

  Chats chats;
  Players players;
  Scores scores;
  Messages messages;
  Outbox outbox;
  Puzzles puzzles;
  Rooms rooms;
  Secrets secrets;

  /// Set it after erasing a person, so that no copy lingers in the database's log.
  bool scrub = false;
};

class Store {
 public:
  using Work = std::function<void(Transaction&)>;
  /// Gets null once the work is on disk, and otherwise why none of it was done. Must not throw.
  using Done = std::function<void(std::exception_ptr)>;

  /// Waits for the calls under way.
  virtual ~Store() = default;

  /// Reads without waiting for any writer. Throws Failure.
  virtual Snapshot peek(const game::Chat& chat, const std::string& message_id,
                        game::Instant now) = 0;

  /// Runs `work` on another thread, all or nothing, and apart from any other work on that chat.
  /// Work on no one chat gives an empty one.
  virtual void transact(const game::Chat& chat, Work work, Done done) = 0;
};

struct Options {
  /// A file's path.
  std::string url = "bot24.db";
  /// How many waiting calls may share one commit.
  std::size_t batch = 256;
};

/// Creates the store or brings it up to date. Throws Failure, with one line for the operator.
std::unique_ptr<Store> open(const Options& options);

/// `transact` for a caller that can wait: returns once the work is on disk, or throws.
void transact_and_wait(Store& store, const game::Chat& chat, Store::Work work);

}  // namespace bot24::store
