#pragma once

#include "bot/reading/tokens/token.hpp"

namespace bot24::reading {

/// What a clause says of single operations. Each text has some of `+-*/`.
struct OperationRules {
  std::string only;
  std::string forbidden;
  std::string required;
  /// From the first word that says so to the last.
  Tokens words;
};

/// `named` are the clause's tokens that name an operation. Empty if it says more of them than
/// these rules can hold, such as how often or where, or if it only mentions them.
std::optional<OperationRules> read_operation_rules(Tokens clause,
                                                   std::span<const Token* const> named);

}  // namespace bot24::reading
