#pragma once

#include "bot/game/exercise.hpp"
#include "bot/reading/tokens/token.hpp"

namespace bot24::reading {

/// All that a message says must, may or may not be done.
struct Demands {
  struct Rule {
    /// In the folded message.
    const char* place;
    game::StatedRules says;
  };

  /// The rules that the solver has, together and one by one.
  game::StatedRules rules;
  std::vector<Rule> placed;
  /// The message without the words of those rules, and without the blanks of `1○2○3=6`.
  std::vector<Token> rest;
  /// A rule that the solver does not have, such as "no division".
  Tokens unsupported;
  /// A sum has blanks beside signs that are given.
  bool has_some_blanks = false;
  /// It speaks of brackets without ruling them out.
  bool wants_brackets = false;
  /// A "must", "only" or "not" among words that are not known.
  Tokens unclear;

  /// Gives one of several hands its rules. `starts` are the hands' places in the folded message.
  void apply_to(game::Exercise& exercise, std::span<const char* const> starts,
                std::size_t hand) const;
};

Demands read_demands(Tokens tokens);

}  // namespace bot24::reading
