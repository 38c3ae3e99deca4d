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
  /// On a room's socket: what is not a move of the game, and the player or the link that it is
  /// about.
  std::string action;
  std::string subject;
  /// The id of the round that the page shows.
  std::optional<std::int64_t> round;
  /// The same on each try to send one move.
  std::string id;
  chat::Board board;
};

/// Throws std::invalid_argument, with a line that names the fault.
Incoming read_incoming(std::string_view json);

}  // namespace bot24::site::web
