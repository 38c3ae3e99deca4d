#pragma once

#include "bot/game/context.hpp"
#include "bot/store/connection.hpp"

namespace bot24::store {

/// Each vouches for one solve of a daily puzzle, to a group on any platform. A person is known here
/// by an id that names their platform too.
struct Receipts {
  Connection& db;

  /// False if the code is taken.
  bool add(const std::string& code, const std::string& solver, const game::Solve& solve);
  /// Empty if it has another bearer. Nobody else can claim it during this transaction.
  std::optional<game::Solve> find(const std::string& code, const std::string& bearer);
  void claim(const std::string& code, const std::string& bearer);

  /// All that the person has earned or brought.
  void erase(const std::string& person);
  /// Returns how many went.
  std::size_t prune(game::Date before, std::size_t limit);
};

}  // namespace bot24::store
