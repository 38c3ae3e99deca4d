#pragma once

#include <string>

namespace bot24::game {

/// Where a conversation takes place.
struct Chat {
  std::string platform;
  std::string id;
  bool group = false;
  /// A forum's topic. All topics of a chat share one game.
  std::string thread;

  bool operator==(const Chat&) const = default;
};

}  // namespace bot24::game
