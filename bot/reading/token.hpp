#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "bot/game/basics.hpp"
#include "bot/reading/lexicon.hpp"

namespace bot24::reading {

enum class Symbol {
  number,
  word,
  mention,
  suit,
  plus,
  minus,
  times,
  divide,
  power,
  other_operation,
  exclamation,
  open,
  close,
  equals,
  arrow,
  comma,
  semicolon,
  line_break,
  colon,
  dot,
  /// Any other end of a sentence.
  stop,
  /// Quotes, Markdown and the like, which say nothing themselves.
  markup,
};

/// How a number is written.
enum class Form {
  digits,
  decimal,
  /// More digits than exact arithmetic can hold.
  huge,
  /// Digits mixed with letters, as in `1e3`.
  garbled,
  card,
  /// An alphabetic word: `three`.
  spelled,
  /// Characters that can be run together, as Chinese numerals are.
  numeral,
};

struct Token {
  game::Fraction value;
  Symbol symbol = Symbol::word;
  Form form = Form::digits;
  /// Part of the folded message.
  std::string_view text;
  const Word* word = nullptr;
  /// The language that it gives away, if any.
  const Catalogue* catalogue = nullptr;
  /// A space or a picture stands before it.
  bool spaced = false;
  /// A number that may well be an ordinary word, such as `a`.
  bool doubtful = false;

  bool is(Symbol wanted) const { return symbol == wanted; }
  bool is(std::string_view sense) const { return word != nullptr && word->is(sense); }
  std::string_view member_of(std::string_view group) const {
    return word != nullptr ? word->member_of(group) : std::string_view{};
  }

  /// A number that is not the game's name.
  bool is_number() const { return is(Symbol::number) && !is("game.name"); }
  bool is_digits() const { return is_number() && form == Form::digits; }
  bool is_whole() const { return is_number() && form != Form::decimal && form != Form::garbled; }
  /// The usual target, or the game's name.
  bool is_24() const { return is(Symbol::number) && value == game::usual_target; }
  bool is_operator() const { return symbol >= Symbol::plus && symbol <= Symbol::other_operation; }
  /// An operator that people also put between the numbers of a hand or a date.
  bool can_separate() const {
    return (is(Symbol::minus) && word == nullptr) || text == "/" || text == "·" || text == "・";
  }
  bool is_punctuation() const { return symbol >= Symbol::comma || is(Symbol::exclamation); }

  /// `666` and `2333`, which are applause and laughter in Chinese chats.
  bool is_cheer() const {
    return is_number() && text.size() >= 3 &&
           (text.find_first_not_of('6') == std::string_view::npos ||
            (text[0] == '2' && text.find_first_not_of('3', 1) == std::string_view::npos));
  }

  /// The value of a whole number, capped at what an int holds.
  int whole() const {
    return static_cast<int>(
        std::min<game::Fraction::Integer>(value.numerator(), std::numeric_limits<int>::max()));
  }
};

using Tokens = std::span<const Token>;

/// The token at an index, or a line break beyond either end.
inline const Token& token_at(Tokens tokens, std::size_t index) {
  static const Token edge{.symbol = Symbol::line_break, .spaced = true};
  return index < tokens.size() ? tokens[index] : edge;
}

/// Without the mentions and line breaks that open a message.
inline Tokens after_mentions(Tokens tokens) {
  while (!tokens.empty() && (tokens[0].is(Symbol::mention) || tokens[0].is(Symbol::line_break))) {
    tokens = tokens.subspan(1);
  }
  return tokens;
}

inline bool has_unknown_word(Tokens tokens) {
  return std::ranges::any_of(
      tokens, [](const Token& token) { return token.is(Symbol::word) && token.word == nullptr; });
}

/// The tokens point into `folded`. Emoji, stickers and emoticons leave none.
std::vector<Token> tokenize(std::string_view folded, const Lexicon& lexicon);

/// The value of digits and place words, as in "two ten four". Empty if they are no one number.
std::optional<int> value_by_places(Tokens numerals);

/// Makes one number of each numeral that takes several words, such as `thirty six`.
void join_numerals(std::vector<Token>& tokens);

}  // namespace bot24::reading
