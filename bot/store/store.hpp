#pragma once

#include <exception>
#include <functional>
#include <memory>

#include "bot/store/chats.hpp"
#include "bot/store/messages.hpp"
#include "bot/store/outbox.hpp"
#include "bot/store/peers.hpp"
#include "bot/store/players.hpp"
#include "bot/store/probe.hpp"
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
        secrets(db),
        probe(db) {}

  Chats chats;
  Players players;
  Scores scores;
  Messages messages;
  Outbox outbox;
  Puzzles puzzles;
  Rooms rooms;
  Secrets secrets;
  Probe probe;

  /// Set it after erasing a person, so that no copy lingers in the database's log.
  bool scrub = false;
};

class Store {
 public:
  using Work = std::function<void(Transaction&)>;
  /// Gets null once the work is on disk, and otherwise the failure. Then none of it was done,
  /// unless a connection broke during the commit itself. Must not throw.
  using Done = std::function<void(std::exception_ptr)>;

  virtual ~Store() = default;

  /// Waits for the calls under way, and calls no listener again. Destroying it does so too.
  virtual void close() = 0;

  /// Whether a read takes a round trip, which an I/O thread must not wait for.
  virtual bool is_remote() const = 0;
  /// The time that all its replicas agree on.
  virtual game::Instant now() const = 0;
  virtual Peers& peers() = 0;

  /// Runs work that only reads, behind no writer: at once, or on another thread if it is remote.
  virtual void read(Work work, Done done) = 0;

  /// Runs `work` on another thread, all or nothing, and apart from any other work on that chat.
  /// Work on no one chat gives an empty one. It may be undone and run again.
  virtual void transact(const game::Chat& chat, Work work, Done done) = 0;
};

struct Options {
  /// A file's path, or `postgresql://…`.
  std::string url = "bot24.db";
  /// How many waiting calls may share one commit.
  std::size_t batch = 256;
  /// How many calls may write to PostgreSQL at once.
  std::size_t connections = 8;
};

bool is_postgres(std::string_view url);

/// What is wrong with a store's URL, in words that follow a setting's name and quote none of it.
std::optional<std::string> find_url_fault(const std::string& url);

/// Which store a URL names, in words that hold no secret.
std::string name_of(const std::string& url);

/// Creates the store or brings it up to date. Throws Failure, with one line for the operator.
std::unique_ptr<Store> open(const Options& options);

/// `transact` for a caller that can wait: returns once the work is on disk, or throws.
void transact_and_wait(Store& store, const game::Chat& chat, Store::Work work);

}  // namespace bot24::store
