#pragma once

#include "bot/reading/tokens/token.hpp"

namespace bot24::reading {

/// A sum that is to be completed, as `(8○4)○(3○3)` is.
struct OpenSum {
  Tokens tokens;
  /// As `solver::Restrictions` has it.
  std::string frame;

  /// Some of its signs or brackets are given.
  bool is_partly_given() const { return solver::Restrictions{.frame = frame}.is_partly_given(); }
  bool lacks_number() const { return frame.find('_') != std::string::npos; }
};

/// What a message says is to be put into its sums.
struct Filling {
  /// A space between two numbers is then a blank.
  bool signs = false;
  /// A sum with all its signs and no bracket is then open.
  bool brackets = false;
};

std::vector<OpenSum> find_open_sums(Tokens tokens, Filling filling);

/// The blank of `3 5 7 □`, which stands for a card. Empty if there is none.
Tokens find_blank_card(Tokens tokens);

}  // namespace bot24::reading
