#pragma once

#include <vector>

#include "bot/store/connection.hpp"

namespace bot24::store {

struct Counts {
  std::int64_t messages = 0;
  /// Hands that the bot solved for someone.
  std::int64_t solves = 0;
  std::int64_t rounds = 0;
  std::int64_t daily_solvers = 0;

  bool operator==(const Counts&) const = default;

  Counts& operator+=(const Counts& more) {
    messages += more.messages;
    solves += more.solves;
    rounds += more.rounds;
    daily_solvers += more.daily_solvers;
    return *this;
  }
};

struct UsageDay {
  game::Date date;
  std::string platform;
  std::int64_t people = 0;
  Counts counts;
};

/// What was last seen of a platform, on any replica.
struct Activity {
  std::optional<game::Instant> message_at;
  /// The last message, delivery, handshake or new connection.
  std::optional<game::Instant> worked_at;
  std::optional<game::Instant> fault_at;
  std::string fault;
  /// The name of what the owner can do about the fault.
  std::string remedy;

  /// Keeps whatever is later.
  void merge(const Activity& other);
};

/// How much each platform is used, by day. It holds no text and no id of anyone's.
struct Usage {
  Connection& db;

  /// The sketch of the day's people so far, or nothing. It stays locked for `add`.
  std::string take_sketch(game::Date date, const std::string& platform);
  /// Adds its counts. Its people and the sketch replace those that are there.
  void add(const UsageDay& day, const std::string& sketch);
  /// A sketch is large, and needed only while its day's count can grow.
  void drop_sketches_before(game::Date date);
  std::vector<UsageDay> since(game::Date first);

  void note_activity(const std::string& platform, const Activity& activity);
  Activity activity_of(const std::string& platform);
};

}  // namespace bot24::store
