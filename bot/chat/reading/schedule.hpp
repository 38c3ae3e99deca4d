#pragma once

#include <string>
#include <variant>

#include "bot/chat/reading/context.hpp"

namespace bot24::chat::reading {

/// A zone's canonical name, from its name, a city, an offset or a catalogue's word for it.
std::variant<std::string, Complaint> read_zone(Tokens tokens, const Context& context);

/// What follows `subscribe`: a time of day and a zone, both optional, in either order.
Meaning read_subscription(Tokens tokens, const Context& context);

}  // namespace bot24::chat::reading
