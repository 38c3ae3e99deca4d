#pragma once

#include <string_view>
#include <variant>

#include "bot/reading/context.hpp"
#include "bot/reading/recognisers/number_lists.hpp"

namespace bot24::reading {

struct HandRequest {
  /// The key of the command that a complaint's suggestions start with.
  std::string_view command = "command.solve";
  /// A command asked for the hand, so it need not have four numbers.
  bool commanded = false;
  /// It must have four all the same.
  bool four_only = false;
};

/// Nothing, if the tokens do not even look like a hand.
using HandReading = std::variant<std::monostate, game::Exercise, Complaint>;

/// Finds a hand and its target, alone or inside a sentence.
HandReading read_hand(Tokens tokens, HandRequest request, const Context& context);

/// Why its rules cannot be applied to it, if they cannot.
std::optional<Complaint> fault_in_rules(const game::Exercise& exercise);

/// Whether the tokens that a hand was read from give its target, be it 24.
bool states_target(Tokens tokens, const game::Exercise& exercise);

/// The target in tokens that have no other number. It has no token if there is none.
Listed lone_target(Tokens tokens);

std::optional<Complaint> fault_in_target(const Listed& target, const Context& context);

/// Four card values between spaces or commas, and nothing else.
bool is_plain_hand(Tokens tokens);

}  // namespace bot24::reading
