#pragma once

#include "bot/reading/tokens/token.hpp"

namespace bot24::reading {

/// The gaps of a sum that is to be filled in, as in `1○2○3=6`.
struct Blanks {
  std::vector<Tokens> gaps;
  /// Some of its signs or brackets are given, or a gap stands for a number.
  bool is_partly_filled = false;
};

Blanks find_blanks(Tokens tokens);

}  // namespace bot24::reading
