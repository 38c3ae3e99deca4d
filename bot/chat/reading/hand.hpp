#pragma once

#include <string_view>
#include <variant>

#include "bot/chat/reading/context.hpp"

namespace bot24::chat::reading {

struct HandRequest {
  /// The key of the command that a complaint's suggestions start with.
  std::string_view command = "command.solve";
  /// A command asked for the hand, so it need not have four numbers.
  bool commanded = false;
  /// It must have four all the same.
  bool four_only = false;
};

/// Nothing, if the tokens do not even look like a hand.
using HandReading = std::variant<std::monostate, game::Puzzle, Complaint>;

/// Finds a hand and its target, alone or inside a sentence.
HandReading read_hand(Tokens tokens, HandRequest request, const Context& context);

/// Four card values between spaces or commas, and nothing else.
bool is_plain_hand(Tokens tokens);

}  // namespace bot24::chat::reading
