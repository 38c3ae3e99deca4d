#pragma once

#include <string>
#include <string_view>

#include "bot/reading/reader.hpp"
#include "bot/reading/token.hpp"

namespace bot24::reading {

struct PlacedRule {
  /// In the folded message.
  const char* place;
  StatedRules rule;
};

/// The message that is being read, for the parts of the grammar that quote it or answer it.
struct Context {
  std::string_view text;
  std::string_view folded;
  const Situation& situation;
  const Catalogues& catalogues;
  CommandParser* read_command;
  /// The language of its words, if it has any.
  const Catalogue* spoken = nullptr;
  /// The homework rules that it states. Their words are no longer among its tokens.
  StatedRules rules;
  /// The same one by one, for a message with several hands.
  std::vector<PlacedRule> placed_rules;
  /// Filled in when first needed.
  mutable std::vector<std::size_t> typed_offsets;

  /// A word in the language that the reply will be in.
  const std::string& word(std::string_view key) const;

  /// The tokens as they were typed, tidied and kept short.
  std::string quote(Tokens tokens) const;
  std::string quote(const Token& token) const { return quote(Tokens(&token, 1)); }

  /// Whether a number was typed as one picture, such as `①`.
  bool is_pictured(const Token& number) const;

  /// All that was typed after the token.
  std::string_view text_after(const Token& token) const;
};

/// Whether the token adds nothing to a command: punctuation, courtesy or the game's name.
bool is_padding(const Token& token);

/// Without the padding at either end.
Tokens trimmed(Tokens tokens);

}  // namespace bot24::reading
