#pragma once

#include <optional>
#include <string_view>

#include "bot/reading/context.hpp"

namespace bot24::reading {

/// A message that opens with one of the bot's words.
struct Command {
  /// The `play` of `command.play`. Empty where the game's name stands for a command.
  std::string_view name;
  const Token* word = nullptr;
  /// The options that came first, as in "weekly top", and all that follows the word.
  Tokens before;
  Tokens after;
  /// It starts with `/`, so it is a command whatever follows.
  bool slashed = false;

  /// "Too hard" and "no spoilers" ask for a hint only when they are said to the bot.
  bool is_remark() const { return name == "stuck" || name == "no_spoilers"; }
};

/// Whether it may come before a command's word.
bool is_option(const Token& token);

std::optional<Command> find_command(Tokens tokens);

}  // namespace bot24::reading
