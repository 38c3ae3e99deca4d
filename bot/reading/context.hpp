#pragma once

#include "bot/reading/parts/demands.hpp"
#include "bot/reading/reader.hpp"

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

  bool has(Sense sense) const { return reading::has(before, sense) || reading::has(after, sense); }
  bool takes_any_text() const { return name == "set" || name == "name"; }
};

/// The message that is being read.
struct Context {
  std::string_view text;
  std::string_view folded;
  const Situation& situation;
  const Catalogues& catalogues;
  CommandParser* read_command;
  /// The language of its words, if it has any.
  const Catalogue* spoken = nullptr;
  /// All its tokens, and those that are left once the rules that it states are taken out.
  Tokens typed;
  Tokens tokens;
  Demands demands;
  std::optional<Command> command;
  /// Filled in when first needed.
  mutable std::vector<std::size_t> typed_offsets;

  /// That of the language that the reply will be in.
  const Catalogue& catalogue() const;
  const std::string& word(std::string_view key) const { return catalogue().word(key); }

  /// The tokens as they were typed, tidied and kept short.
  std::string quote(Tokens part) const;
  std::string quote(const Token& token) const { return quote(Tokens(&token, 1)); }

  /// All that was typed after the token.
  std::string_view text_after(const Token& token) const;

  /// What to type to have the hand solved, hinted at or played.
  std::string command_for(std::string_view key, const game::Hand& numbers, int target) const;
};

/// One way to read a message.
struct Candidate {
  /// How well it explains the message. The chooser takes the best, and the first among equals.
  enum Fit { poor, fair, good, sure };

  Meaning meaning;
  Fit fit = good;
  /// Set if some words are left unexplained: the command that says the same beyond doubt.
  std::string if_meant;
};

using Recogniser = std::optional<Candidate>(const Context& context);

/// Whether the token adds nothing to a command: punctuation, courtesy or the game's name.
bool is_padding(const Token& token);

/// Without the padding at either end.
Tokens trimmed(Tokens tokens, bool (*is_spare)(const Token&) = is_padding);

}  // namespace bot24::reading
