#include <array>
#include <charconv>
#include <utility>

#include "bot/reading/tokens/folding.hpp"
#include "bot/reading/tokens/token.hpp"

namespace bot24::reading {
namespace {

constexpr std::size_t max_digits = 18;
constexpr std::size_t max_sticker_tokens = 8;
constexpr std::size_t max_card_letters = 8;
constexpr std::size_t max_mention_bytes = 100;

constexpr auto symbol_characters = std::to_array<std::pair<Symbol, std::u32string_view>>({
    {Symbol::comma, U",、،"},
    {Symbol::plus, U"+➕✚"},
    {Symbol::minus, U"-−‐‒–—―➖"},
    {Symbol::times, U"*×✕✖✗✘❌⨯⨉╳∗✱⋅·•∙・"},
    {Symbol::divide, U"/÷➗∕⁄∶"},
    {Symbol::power, U"^"},
    {Symbol::other_operation, U"%√∛"},
    {Symbol::exclamation, U"!"},
    {Symbol::open, U"([{【〔〖〘⟮「『《〈⟨‹«❨❪❬❮❰❲❴⟦"},
    {Symbol::close, U")]}】〕〗〙⟯」』》〉⟩›»❩❫❭❯❱❳❵⟧"},
    {Symbol::equals, U"=≈🟰"},
    {Symbol::arrow, U"→⇒⟶➡➔➜"},
    {Symbol::semicolon, U";"},
    {Symbol::line_break, U"\n"},
    {Symbol::colon, U":"},
    {Symbol::dot, U"."},
    {Symbol::stop, U"?。≠"},
    {Symbol::suit, U"♠♡♢♣♤♥♦♧"},
    {Symbol::markup, U"“”‘¥€£°"},
});

constexpr auto pairs = std::to_array<std::pair<Symbol, std::string_view>>(
    {{Symbol::arrow, "->"}, {Symbol::arrow, "=>"}, {Symbol::equals, "=="}});

constexpr auto senses = std::to_array<std::pair<Symbol, Sense>>({
    {Symbol::plus, Sense("operator.plus")},
    {Symbol::minus, Sense("operator.minus")},
    {Symbol::times, Sense("operator.times")},
    {Symbol::divide, Sense("operator.divide")},
    {Symbol::power, Sense("operator.power")},
    {Symbol::other_operation, Sense("operator.other")},
    {Symbol::equals, Sense("operator.equals")},
    {Symbol::open, Sense("bracket.open")},
    {Symbol::close, Sense("bracket.close")},
    {Symbol::suit, Sense("hand.suit")},
    {Symbol::markup, Sense("formula.markup")},
});

std::size_t digits_size(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
}

bool has_digit_after(std::string_view text, char mark) {
  return text.size() > 1 && text[0] == mark && is_digit(text[1]);
}

bool is_ascii_word_byte(char byte) {
  return is_digit(byte) || is_capital(byte) || (byte >= 'a' && byte <= 'z') || byte == '_';
}

std::size_t ascii_word_size(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::find_if_not(text, is_ascii_word_byte) -
                                  text.begin());
}

void give_value(Token& token) {
  game::Fraction::Integer above = 0;
  game::Fraction::Integer below = 0;
  std::size_t digits = 0;
  for (const char byte : token.text) {
    if (byte == '.') below = 1;
    if (!is_digit(byte) || ++digits > max_digits) continue;
    above = above * 10 + (byte - '0');
    below *= 10;
  }
  token.value = below == 0 ? game::Fraction(above) : game::Fraction(above, below);
  if (digits > max_digits) token.form = Form::huge;
  if (below != 0) token.form = Form::decimal;
}

Token token_for(const Word& word, std::string_view text) {
  Token token{.text = text, .word = &word, .senses = word.senses};
  const bool is_alphabetic_word = is_alphabetic(chat::first_character(text).code);
  if ((text.size() > 1 || !is_alphabetic_word) && !word.is("talk.neutral")) {
    token.catalogue = word.catalogue;
  }
  const std::string_view card = word.member_of("card");
  const std::string_view number = card.empty() ? word.member_of("number") : card;
  if (word.is("game.name")) {
    token.symbol = Symbol::number;
    token.value = game::usual_target;
  } else if (!number.empty()) {
    int value = 0;
    std::from_chars(number.data(), number.data() + number.size(), value);
    token.symbol = Symbol::number;
    token.value = value;
    token.form = is_alphabetic_word ? Form::spelled : Form::numeral;
    if (!card.empty()) token.form = Form::card;
    token.doubtful = word.is("talk.article") && !is_capital(text.front());
  } else {
    for (const auto& [symbol, sense] : senses) {
      if (word.is(sense)) token.symbol = symbol;
    }
  }
  return token;
}

class Tokenizer {
 public:
  Tokenizer(std::string_view text, const Lexicon& lexicon)
      : text_(text), rest_(text), lexicon_(lexicon) {
    tokens_.reserve(std::min<std::size_t>(text.size(), 16));
  }

  std::vector<Token> run() && {
    while (!rest_.empty()) {
      if (rest_.front() == ' ' || rest_.front() == picture_end) {
        skip(1);
      } else if (rest_.starts_with("\\,") || rest_.starts_with("\\;") || rest_.starts_with("\\!") ||
                 rest_.starts_with("\\:")) {
        skip(2);  // LaTeX's spaces
      } else if (!take_address() && !take_known_word() && !take_number() && !take_letters()) {
        take_symbol();
      }
    }
    join_numerals(tokens_);
    if (text_.find_first_not_of("0123456789 ,") != std::string_view::npos) {
      add_cues(Lexicon::ask);
      add_cues(Lexicon::page);
    }
    return std::move(tokens_);
  }

 private:
  void skip(std::size_t size) {
    rest_.remove_prefix(size);
    spaced_ = true;
  }

  Token& push(Token token) {
    token.spaced = std::exchange(spaced_, false);
    rest_.remove_prefix(token.text.size());
    return tokens_.emplace_back(token);
  }

  Token& push(Symbol symbol, std::size_t size) {
    return push({.symbol = symbol, .text = rest_.substr(0, size)});
  }

  bool touches(Symbol symbol) const {
    return !spaced_ && !tokens_.empty() && tokens_.back().is(symbol);
  }

  /// The digits of a link or of someone's name are no cards.
  bool take_address() {
    if (rest_.starts_with("://")) {
      push(Symbol::word, rest_.find_first_of(" \n"));
      return true;
    }
    if (rest_.front() != '@') return false;
    const std::size_t end = rest_.substr(0, max_mention_bytes).find_first_of(" \n");
    push(Symbol::mention,
         end != std::string_view::npos ? end : 1 + ascii_word_size(rest_.substr(1)));
    return true;
  }

  bool take_known_word() {
    auto [word, size] = lexicon_.longest_word(rest_);
    // After the word for "number", a phrase must not swallow its numeral.
    if (word != nullptr && touches(Symbol::word) && tokens_.back().is("hand.label")) {
      const auto first = lexicon_.longest_word(rest_.substr(0, chat::first_character(rest_).size));
      if (first.word != nullptr && first.word->is("number")) word = first.word, size = first.size;
    }
    if (word == nullptr) {
      if (!rest_.starts_with("/:")) return false;
      // WeChat's other emoticon codes are plain names: `/:strong`.
      skip(2 + word_size(rest_.substr(2)));
    } else if (word->is("talk.sticker")) {
      skip(size);
    } else if (word->is("talk.smiley")) {
      // `:(` is a face only where no formula goes on.
      if (size < rest_.size() && rest_[size] != ' ') return false;
      if (opens_angles()) return false;
      skip(size);
    } else {
      const bool is_latex = !spaced_ && !tokens_.empty() && tokens_.back().text == "\\";
      Token& token = push(token_for(*word, rest_.substr(0, size)));
      if (is_latex) token.catalogue = nullptr;
    }
    return true;
  }

  bool take_number() {
    std::size_t size = digits_size(rest_);
    const bool opens_with_point =
        has_digit_after(rest_, '.') && (spaced_ || tokens_.empty() || tokens_.back().is_operator());
    if (size == 0 && !opens_with_point) return false;

    while (rest_.substr(size).starts_with(",0") && digits_size(rest_.substr(size + 1)) == 3) {
      size += 4;
    }
    // One point makes a decimal; several only join numbers, as in `1.4.5.6`.
    const bool in_dotted_list = touches(Symbol::dot) && tokens_.size() > 1 &&
                                tokens_[tokens_.size() - 2].is(Symbol::number);
    if (has_digit_after(rest_.substr(size), '.') && !in_dotted_list) {
      const std::size_t end = size + 1 + digits_size(rest_.substr(size + 1));
      const auto after = rest_.substr(end);
      if (!after.starts_with('.') || ascii_word_size(after.substr(1)) == 0) size = end;
    }
    Token& number = push(Symbol::number, size);
    give_value(number);
    number.pictured = rest_.starts_with(picture_end);
    return true;
  }

  bool take_letters() {
    const chat::Character first = chat::first_character(rest_);
    if (!is_letter(first.code)) return false;
    std::size_t size = std::max(word_size(rest_), first.size);
    if (is_alphabetic(first.code) && take_card_letters(size)) return true;

    if (is_alphabetic(first.code) && digits_size(rest_.substr(size)) > 0) {
      size += ascii_word_size(rest_.substr(size));
      if (touches(Symbol::number)) {
        Token& number = tokens_.back();
        number.text = {number.text.data(), number.text.size() + size};
        number.form = Form::garbled;
        rest_.remove_prefix(size);
        return true;
      }
    }
    push(Symbol::word, size).catalogue = size > 1 ? lexicon_.catalogue_with(first.code) : nullptr;
    return true;
  }

  /// `AJQK`, `KxQ`, or a card with its suit: `Qh`.
  bool take_card_letters(std::size_t size) {
    if (size > max_card_letters) return false;
    std::vector<Token> letters;
    for (std::size_t i = 0; i < size; ++i) {
      const Word* word = lexicon_.longest_word(rest_.substr(i, 1)).word;
      if (word == nullptr) return false;
      const Token& letter = letters.emplace_back(token_for(*word, rest_.substr(i, 1)));
      const bool is_suit = letter.is(Symbol::suit) && i == 1 && size == 2;
      if (!letter.is_number() && !letter.is(Symbol::times) && !is_suit) return false;
    }
    const bool is_by_digits = touches(Symbol::number) || digits_size(rest_.substr(size)) > 0;
    const bool doubtful = !is_by_digits && !is_capital(rest_.front());
    for (const Token& letter : letters) push(letter).doubtful = doubtful;
    return true;
  }

  /// A lone `<` or `>` is no bracket: it may be a heart, or mark a quotation.
  bool opens_angles() const {
    return rest_.starts_with('<') && rest_.find('>') != std::string_view::npos;
  }

  void take_symbol() {
    for (const auto& [symbol, text] : pairs) {
      if (!rest_.starts_with(text)) continue;
      push(symbol, text.size());
      return;
    }
    const auto [code, size] = chat::first_character(rest_);
    if (code == ']' && drop_sticker()) return;
    if (opens_angles() || (code == '>' && open_angles_ > 0)) {
      open_angles_ += code == '<' ? 1 : -1;
      push(code == '<' ? Symbol::open : Symbol::close, size);
      return;
    }
    for (const auto& [symbol, members] : symbol_characters) {
      if (members.find(code) == std::u32string_view::npos) continue;
      push(symbol, size);
      return;
    }
    if (code < 0x80 || lexicon_.longest_word(rest_, Lexicon::ask).word != nullptr) {
      push(Symbol::markup, size);
    } else {
      skip(size);
    }
  }

  /// A cue may cover several tokens, and a token several cues.
  void add_cues(Lexicon::Part part) {
    const Word* cue = nullptr;
    const char* place = text_.data();
    for (Token& token : tokens_) {
      const auto take_cue = [&] {
        token.senses |= cue->senses;
        if (token.cue == nullptr && part == Lexicon::ask) token.cue = cue;
      };
      if (cue != nullptr && place > token.text.data()) take_cue();
      for (place = std::max(place, token.text.data()); place < token.text.end();) {
        const std::string_view rest(place, text_.end());
        const auto [word, size] = lexicon_.longest_word(rest, part);
        const chat::Character first = chat::first_character(rest);
        cue = word;
        place += cue != nullptr ? size : std::max(word_size(rest), first.size);
        if (cue != nullptr) take_cue();
        if (cue == nullptr && part == Lexicon::ask && is_letter(first.code) &&
            !token.is(Symbol::mention))
          token.unknown += is_alphabetic(first.code) ? 2 : 1;
      }
    }
  }

  /// A sticker arrives as its name in square brackets. The name may contain a numeral.
  bool drop_sticker() {
    bool has_word = false;
    for (std::size_t size = 1; size <= std::min(tokens_.size(), max_sticker_tokens); ++size) {
      const Token& token = tokens_[tokens_.size() - size];
      if (token.text == "[" && has_word) {
        tokens_.resize(tokens_.size() - size);
        skip(1);
        return true;
      }
      if (!is_letter(chat::first_character(token.text).code)) return false;
      has_word =
          has_word || (token.is(Symbol::word) && !token.is("hand.and") && token.text.size() > 1);
    }
    return false;
  }

  std::string_view text_;
  std::string_view rest_;
  const Lexicon& lexicon_;
  std::vector<Token> tokens_;
  bool spaced_ = false;
  int open_angles_ = 0;
};

}  // namespace

std::vector<Token> tokenize(std::string_view folded, const Lexicon& lexicon) {
  return Tokenizer(folded, lexicon).run();
}

}  // namespace bot24::reading
