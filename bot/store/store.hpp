#pragma once

#include <exception>
#include <functional>
#include <memory>

#include "bot/async/peers.hpp"
#include "bot/store/believed_time.hpp"
#include "bot/store/chats.hpp"
#include "bot/store/daily_solvers.hpp"
#include "bot/store/directory.hpp"
#include "bot/store/leagues.hpp"
#include "bot/store/messages.hpp"
#include "bot/store/names.hpp"
#include "bot/store/outbox.hpp"
#include "bot/store/own_replies.hpp"
#include "bot/store/players.hpp"
#include "bot/store/probe.hpp"
#include "bot/store/puzzles.hpp"
#include "bot/store/receipts.hpp"
#include "bot/store/results.hpp"
#include "bot/store/rooms.hpp"
#include "bot/store/scores.hpp"
#include "bot/store/seat_claims.hpp"
#include "bot/store/secrets.hpp"
#include "bot/store/usage.hpp"

namespace bot24::store {

using async::Peers;

/// The tables, for the length of one `transact` call.
struct Transaction {
  Connection& db;

  Chats chats{db};
  Players players{db};
  Names names{db};
  Bans bans{db};
  Directory directory{db};
  OwnReplies own_replies{db};
  Scores scores{db};
  Messages messages{db};
  Outbox outbox{db};
  Puzzles puzzles{db};
  DailySolvers daily_solvers{db};
  Leagues leagues{db};
  Receipts receipts{db};
  Rooms rooms{db};
  SeatClaims seat_claims{db};
  Results results{db};
  Secrets secrets{db};
  Usage usage{db};
  Probe probe{db};
  BelievedTime believed_time{db};

  /// Set it after erasing a person, so that no copy lingers in the database's log.
  bool scrub = false;
};

/// Beyond this many, a call is refused at once.
inline constexpr std::size_t max_waiting_calls = 8192;

class Store {
 public:
  using Work = std::function<void(Transaction&)>;
  /// Gets null once the work is on disk, and otherwise the failure. Then none of it was done,
  /// unless a connection broke, or the file was lost, during the commit itself. Must not throw.
  using Done = std::function<void(std::exception_ptr)>;

  virtual ~Store() = default;

  /// Waits for the calls under way, and calls no listener again. Destroying it does so too.
  virtual void close() = 0;

  /// The time that all its replicas agree on.
  virtual game::Instant now() const = 0;
  virtual Peers& peers() = 0;

  /// Runs work that only reads, behind no writer: SQLite at once, PostgreSQL on another thread.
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
  /// For `bot24 serve`: it must be the only one on a SQLite file, and stops saving if that is lost.
  bool serving = false;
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
