#pragma once

#include "bot/commands/turn.hpp"
#include "bot/reading/reader.hpp"

/// The table of a chat's settings, and the command `set`.
namespace bot24::commands {

/// Any number of keys, each with its value.
reading::CommandParser read_set;

/// Changes the settings that are given, and tells them all.
void change_settings(Turn& turn, const intent::Set& set);

std::vector<std::string> keys_that_differ(const game::ChatSettings& one,
                                          const game::ChatSettings& other);

}  // namespace bot24::commands
