#pragma once

#include <vector>

#include "bot/game/basics.hpp"
#include "bot/store/connection.hpp"

namespace bot24::store {

/// The ids of handled messages, each with its replies, for when it is delivered again.
struct Messages {
  Connection& db;

  /// `people`: the ids of its sender, and of everyone whom its replies name.
  void record(const game::Chat& chat, const std::string& id, const std::vector<std::string>& people,
              std::string_view replies, game::Instant now);
  /// Empties the replies to a person in a chat, and those that name them. The ids stay, so that a
  /// late repeat still changes nothing.
  void blank(const game::Chat& chat, const std::string& user);
  /// Returns how many went.
  std::size_t prune(game::Instant before, std::size_t limit);
};

}  // namespace bot24::store
