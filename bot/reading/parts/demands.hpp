#pragma once

#include "bot/game/exercise.hpp"
#include "bot/reading/parts/blanks.hpp"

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
  /// A rule that the solver does not have, such as "two pairs of brackets".
  Tokens unsupported;
  std::vector<OpenSum> sums;
  /// It speaks of brackets without ruling them out.
  bool wants_brackets = false;
  /// A "must", "only" or "not" among words that are not known.
  Tokens unclear;

  /// Gives a hand the signs and brackets of the sum that its first number stands in, if any.
  void add_frame(game::Exercise& exercise, const char* first_number) const;

  /// Gives one of several hands its rules. `starts` are the hands' places in the folded message.
  void apply_to(game::Exercise& exercise, std::span<const char* const> starts,
                std::size_t hand) const;
};

Demands read_demands(Tokens tokens);

}  // namespace bot24::reading
