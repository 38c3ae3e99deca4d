#pragma once

#include "bot/reading/context.hpp"

namespace bot24::reading {

/// Whether it may come before a command's word.
bool is_option(const Token& token);

std::optional<Command> find_command(Tokens tokens);

Recogniser recognise_command;

}  // namespace bot24::reading
