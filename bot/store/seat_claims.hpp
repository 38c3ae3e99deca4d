#pragma once

#include <vector>

#include "bot/game/basics.hpp"
#include "bot/store/connection.hpp"

namespace bot24::store {

/// A visitor says that a seat in a room is theirs, from another device.
struct SeatClaim {
  std::string asker;
  std::string holder;
};

/// The claims that wait for a room's maker.
struct SeatClaims {
  Connection& db;

  /// In place of the asker's earlier one. Only a room's latest `max_claims` are kept.
  void add(const std::string& room, const SeatClaim& claim, game::Instant now,
           std::size_t max_claims) {
    db.run(R"(
        INSERT INTO seat_claims (room, asker, holder, asked_at) VALUES ($1, $2, $3, $4)
        ON CONFLICT (room, asker) DO UPDATE SET holder = $3, asked_at = $4)",
           {room, claim.asker, claim.holder, now});
    db.run(R"(
        DELETE FROM seat_claims WHERE room = $1 AND asker NOT IN
        (SELECT asker FROM seat_claims WHERE room = $1 ORDER BY asked_at DESC LIMIT $2))",
           {room, max_claims});
  }

  /// The oldest first.
  std::vector<SeatClaim> all_in(const std::string& room) {
    std::vector<SeatClaim> claims;
    db.query("SELECT asker, holder FROM seat_claims WHERE room = $1 ORDER BY asked_at, asker",
             {room}, [&](const Row& row) { claims.push_back({row.text(0), row.text(1)}); });
    return claims;
  }

  void drop(const std::string& room, const std::string& asker) {
    db.run("DELETE FROM seat_claims WHERE room = $1 AND asker = $2", {room, asker});
  }

  /// The visitor's own claim, and those to their seat.
  void drop_all_about(const std::string& room, const std::string& user) {
    db.run("DELETE FROM seat_claims WHERE room = $1 AND $2 IN (asker, holder)", {room, user});
  }

  void forget(const std::string& user) {
    db.run("DELETE FROM seat_claims WHERE $1 IN (asker, holder)", {user});
  }

  void erase_room(const std::string& room) {
    db.run("DELETE FROM seat_claims WHERE room = $1", {room});
  }
};

}  // namespace bot24::store
