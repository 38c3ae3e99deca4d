#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bot/game/state.hpp"

namespace bot24::platforms::web {

/// What a replica tells the others when a room has changed. Its state they read from the store.
struct Gossip {
  std::string room;
  /// Who is in the room through the sender.
  std::vector<game::Person> present;
  /// The sender does not know who is in it through the others.
  bool asks = false;
  /// A frame for every socket in the room, or nothing.
  std::string frame;
};

std::string encode(const Gossip& gossip);
std::optional<Gossip> decode_gossip(std::string_view text);

}  // namespace bot24::platforms::web
