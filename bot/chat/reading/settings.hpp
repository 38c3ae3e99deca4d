#pragma once

#include <optional>

#include "bot/chat/reading/context.hpp"

namespace bot24::chat::reading {

std::optional<game::Level> level_of(const Token& token);

/// What follows `set`: any number of keys, each with its value.
Meaning read_settings(Tokens tokens, const Context& context);

}  // namespace bot24::chat::reading
