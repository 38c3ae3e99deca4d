#pragma once

#include "bot/reading/context.hpp"

namespace bot24::reading {

struct RuleReading {
  StatedRules rules;
  std::vector<PlacedRule> placed;
  /// The words that state them, and the blanks of `1○2○3=6`.
  std::vector<std::string_view> words;
  /// A rule that the solver does not have, such as "no division".
  Tokens unsupported;
};

/// Finds the homework rules among a message's phrases.
RuleReading read_rules(Tokens phrases);

}  // namespace bot24::reading
