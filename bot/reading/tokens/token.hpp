#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "bot/game/basics.hpp"
#include "bot/reading/tokens/lexicon.hpp"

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
  /// What the grammar knows it as, and the first everyday cue that covers it.
  const Word* word = nullptr;
  const Word* cue = nullptr;
  /// Those of its word, and of every cue that covers it.
  Senses senses;
  /// The language that it gives away, if any.
  const Catalogue* catalogue = nullptr;
  /// How much of it is no everyday word: 1 for a Chinese character, and 2 for an alphabetic word.
  int unknown = 0;
  /// On a line break that stands for a label: the item's number, where `A` is 1.
  int label = 0;
  /// A space or a picture stands before it.
  bool spaced = false;
  /// A number that may well be an ordinary word, such as `a`.
  bool doubtful = false;
  /// A number that was typed as one picture, such as `①`.
  bool pictured = false;

  bool is(Symbol wanted) const { return symbol == wanted; }
  bool is(Sense sense) const { return senses[sense.index]; }
  bool is_any(std::initializer_list<Sense> wanted) const {
    return std::ranges::any_of(wanted, [&](Sense sense) { return is(sense); });
  }
  /// For a key that is known only at run time.
  bool is_listed_at(std::string_view key) const {
    return word != nullptr && std::ranges::count(word->keys, key) > 0;
  }
  std::string_view member_of(Sense table) const {
    return word != nullptr ? word->member_of(table) : std::string_view{};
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
  bool starts_term() const { return is(Symbol::number) || is(Symbol::open); }
  bool ends_term() const { return is(Symbol::number) || is(Symbol::close); }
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

/// Null if no token has the sense.
inline const Token* find(Tokens tokens, Sense sense) {
  const auto found = std::ranges::find_if(tokens, [&](const Token& one) { return one.is(sense); });
  return found == tokens.end() ? nullptr : &*found;
}

inline bool has(Tokens tokens, Sense sense) { return find(tokens, sense) != nullptr; }

inline bool has(Tokens tokens, Symbol symbol) {
  return std::ranges::find(tokens, symbol, &Token::symbol) != tokens.end();
}

inline bool has_any(Tokens tokens, std::initializer_list<Sense> senses) {
  return std::ranges::any_of(senses, [&](Sense sense) { return has(tokens, sense); });
}

inline std::size_t count_digits(Tokens tokens) {
  return static_cast<std::size_t>(std::ranges::count_if(tokens, &Token::is_digits));
}

/// The token that stands so far from one of the tokens, or a line break beyond either end.
inline const Token& beside(Tokens tokens, const Token& token, std::ptrdiff_t offset) {
  return token_at(tokens, static_cast<std::size_t>(&token - tokens.data() + offset));
}

inline bool has_unknown_word(Tokens tokens) {
  return std::ranges::any_of(
      tokens, [](const Token& token) { return token.is(Symbol::word) && token.word == nullptr; });
}

/// How much is neither an everyday word, nor the grammar's, nor usual on a page of homework.
inline int foreign_words(Tokens tokens) {
  int weight = 0;
  for (const Token& token : tokens)
    weight += token.word != nullptr || token.is("page") ? 0 : token.unknown;
  return weight;
}

/// The tokens point into `folded`. Emoji, stickers and emoticons leave none.
std::vector<Token> tokenize(std::string_view folded, const Lexicon& lexicon);

/// The value of digits and place words, as in "two ten four". Empty if they are no one number.
std::optional<int> value_by_places(Tokens numerals);

/// Makes one number of each numeral that takes several words, such as `thirty six`.
void join_numerals(std::vector<Token>& tokens);

}  // namespace bot24::reading
