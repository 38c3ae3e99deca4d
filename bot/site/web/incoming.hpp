#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "bot/chat/message.hpp"

namespace bot24::site::web {

/// What the page sends, in a POST or on a room's socket. Each field may be left out.
struct Incoming {
  std::string text;
  std::string language;
  std::string name;
  /// What the page does, and on a room's socket the player or the link that it is about.
  std::string action;
  std::string subject;
  /// Set if the action is a move of the game.
  std::shared_ptr<const game::PageMove> move;
  /// The same on each try to send one move.
  std::string id;
  /// Which of Play's games it is for.
  std::string table;
  std::string zone;
  /// What the page shows, even if it makes no move.
  game::Shown shown;
};

/// Throws std::invalid_argument, with a line that names the fault.
Incoming read_incoming(std::string_view json);

}  // namespace bot24::site::web
