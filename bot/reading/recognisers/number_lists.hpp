#pragma once

#include <vector>

#include "bot/game/basics.hpp"
#include "bot/reading/tokens/token.hpp"

namespace bot24::reading {

using game::cards_in_hand;
using game::king;

struct Listed {
  const Token* token = nullptr;
  /// The number with any sign that changes it, as in `-1` and `4%`.
  Tokens written;
  /// The operator between it and the number before, if there is one.
  const Token* link = nullptr;
  /// Nothing at all stands between the two.
  bool glued = false;
  bool doubtful = false;

  bool is_plain() const { return (token->is_whole() || token->is_24()) && written.size() == 1; }
  bool is_negative() const { return written.size() == 2 && written.front().is(Symbol::minus); }
  int value() const { return is_negative() ? -token->whole() : token->whole(); }
};

/// Numbers with no word between them.
struct NumberList {
  std::vector<Listed> numbers;
  /// The nearest tokens on either side, passing over markup, brackets and commas.
  const Token* before = nullptr;
  const Token* after = nullptr;

  /// One number, or several without a gap.
  bool is_run() const;
};

struct NumberLists {
  std::vector<NumberList> lists;
  /// Whether words stand around or between them.
  bool in_sentence = false;
};

/// Counted cards are written out, so `two 3s` gives two numbers.
NumberLists find_number_lists(Tokens tokens);

/// Whether four numbers or more stand in a row, with no sign between the first four.
bool lists_a_hand(Tokens tokens);

/// The number with a minus sign that stands before it.
Listed signed_number(Tokens tokens, const Token& number);

/// Each different way to read the digits and letters as four cards, in the order typed.
std::vector<std::vector<int>> split_into_cards(const std::vector<Listed>& numbers);

}  // namespace bot24::reading
