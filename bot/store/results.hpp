#pragma once

#include <map>
#include <vector>

#include "bot/game/state.hpp"
#include "bot/store/connection.hpp"

namespace bot24::store {

struct HandResults {
  game::Hand hand;
  /// By player. Each has only its time and its hints.
  std::map<std::string, game::Effort> efforts;
};

/// How each player did on each hand of a room's latest match. It is kept out of the room's state,
/// which every move writes whole.
struct Results {
  Connection& db;

  void add_hand(const std::string& room, std::int64_t round, const game::Hand& hand);
  void save(const std::string& room, std::int64_t round, const game::Effort& effort);
  /// In the order in which they were dealt.
  std::vector<HandResults> of(const std::string& room);

  void clear(const std::string& room);
  void erase(const std::string& user);
};

}  // namespace bot24::store
