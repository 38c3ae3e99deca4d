#include "bot/reading/parts/labels.hpp"

#include <charconv>

#include "bot/reading/tokens/folding.hpp"

namespace bot24::reading {
namespace {

/// Something that looks like a label, and may be a card, a factor or the end of a sentence.
struct Marker {
  enum class Style { dot, bracket, brackets, colon, comma, picture, space, word };

  std::size_t start = 0;
  std::size_t end = 0;
  int number = 0;
  Style style = Style::word;
  bool is_letter = false;
  bool opens_line = false;

  bool is_like(const Marker& other, int step) const {
    return style == other.style && is_letter == other.is_letter && number == other.number + step;
  }
};
using Style = Marker::Style;

class LabelFinder {
 public:
  explicit LabelFinder(Tokens tokens) : tokens_(tokens) {
    int depth = 0;
    bool opens_line = true;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const Token& token = tokens[i];
      // One label may follow another, as in `5. (1)`.
      const bool follows_label =
          !markers_.empty() && markers_.back().end == i && markers_.back().opens_line;
      opens_line = opens_line || (follows_label && at(i + 1).text != "、");
      auto marker = worded_at(i);
      if (marker) marker->opens_line = opens_line;
      if (!marker && (opens_line || may_label_in_line(i))) marker = marked_at(i, opens_line, depth);
      if (marker && (markers_.empty() || markers_.back().end <= i)) markers_.push_back(*marker);
      if (token.is(Symbol::open)) ++depth;
      if (token.is(Symbol::line_break) || (token.is(Symbol::close) && --depth < 0)) depth = 0;
      const bool leads = token.is(Symbol::markup) || token.text == "*" || token.is("command");
      opens_line =
          token.is(Symbol::line_break) || token.is(Symbol::mention) || (opens_line && leads);
    }
  }

  std::vector<Token> run() const {
    std::vector<Token> output;
    std::vector<Marker> labels;
    std::size_t taken = 0;
    for (auto marker = markers_.begin(); marker != markers_.end(); ++marker) {
      const bool follows_one = std::ranges::any_of(
          labels, [&](const Marker& earlier) { return marker->is_like(earlier, 1); });
      if (!is_label(*marker, {marker + 1, markers_.end()}, follows_one)) continue;
      std::erase_if(labels, [&](const Marker& earlier) { return earlier.style == marker->style; });
      labels.push_back(*marker);
      const Token& first = tokens_[marker->start];
      output.insert(output.end(), &tokens_[taken], &first);
      output.push_back({.symbol = Symbol::line_break,
                        .form = marker->is_letter ? Form::card : Form::digits,
                        .text = first.text,
                        .label = marker->number,
                        .spaced = true});
      if (first.form == Form::decimal) output.push_back(after_point(first));
      taken = marker->end;
    }
    std::ranges::copy(tokens_.subspan(taken), std::back_inserter(output));
    return output;
  }

 private:
  const Token& at(std::size_t index) const { return token_at(tokens_, index); }

  /// The 2 of `1.2×6+3×4`, where the label has no space after it.
  static Token after_point(Token number) {
    number.text.remove_prefix(number.text.find('.') + 1);
    int value = 0;
    std::from_chars(number.text.begin(), number.text.end(), value);
    return {.value = value, .symbol = Symbol::number, .text = number.text, .spaced = true};
  }

  bool may_label_in_line(std::size_t i) const {
    const Token& before = at(i - 1);
    if (before.is_operator() || before.is(Symbol::equals) || before.is(Symbol::open) ||
        before.is("hand.and") || (before.text == "、" && at(i).is_number()))
      return false;
    return at(i).spaced || !at(i).is_digits() || (before.is_punctuation() && before.text != ".") ||
           (before.is(Symbol::word) && at(i + 1).is(Symbol::colon));
  }

  /// "Question 2", "step 1:", `Q5:`, "option B". A page's number labels no item.
  std::optional<Marker> worded_at(std::size_t i) const {
    const Token& word = at(i);
    // The Q of `Q: 3 8 8` and the A of `A: 3×8` are no cards.
    if (word.form == Form::card && at(i + 1).text == ":" &&
        (at(i - 1).is_punctuation() || (word.spaced && word.text.size() > 1)) &&
        at(i + 3).text != ":")
      return at(i + 2).is_number() && word.whole() == 1 ? std::nullopt
                                                        : std::optional(Marker{i, i + 2});
    const bool is_q =
        (word.text == "Q" || (word.text == "#" && at(i - 1).is(Symbol::line_break))) &&
        at(i + 1).is_digits() && !at(i + 1).spaced;
    if ((!is_q && !word.is_any({"hand.label", "page.item", "page.heading"})) || word.is("target"))
      return std::nullopt;
    std::size_t end = i + 1;
    while (end < i + 3 && (at(end).text == "#" ||
                           (!at(end).spaced && at(end).is_any({"page.item", "page.heading"}))))
      ++end;
    const Token& sign = at(end++);
    if (letter_of(sign) > 0 && is_capital(sign.text[0]) && word.is("page.option"))
      return Marker{i, end, letter_of(sign), Style::word, true};
    if (!sign.is_whole() || sign.form == Form::card || sign.whole() > 999 || sign.is_24())
      return std::nullopt;

    // "Questions 1-2" and "cards number 3 and 4", where the noun comes last.
    std::size_t noun = end;
    while (noun < end + 8 && (at(noun).is_number() || at(noun).text == "、" ||
                              at(noun).can_separate() || at(noun).is("hand.and")))
      ++noun;
    if (at(noun).is("hand.card_counter") || (noun == end + 2 && at(noun).is("page.item")))
      return Marker{i, noun + 1};
    if (word.is("hand.label") && at(end).is("page.item") && at(end + 1).is(Symbol::colon)) ++end;
    const Token& next = at(end);
    if (next.text == "(" && at(end + 2).text == ")")
      return Marker{i, end + 3, std::min(at(end + 1).whole(), 999)};
    if (is_q && next.spaced && !next.is_punctuation() &&
        (next.is(Symbol::open) || at(end + 1).is_operator() || word.text == "#"))
      return Marker{i, end, sign.whole()};
    const int number = word.is("page.heading") ? 0 : sign.whole();
    if ((next.is(Symbol::colon) || next.is(Symbol::dot) || next.is(Symbol::close)) &&
        (!recurs(end + 1) || at(end + 1).spaced || word.is("hand.label")))
      return Marker{i, end + 1, number};
    const bool is_before_words =
        next.is(Symbol::word) || (next.is(Symbol::comma) && at(end + 1).is(Symbol::word));
    const bool ends_phrase =
        next.is(Symbol::line_break) ||
        (is_before_words && !next.is("hand.and") && word.is_any({"hand.label", "page.heading"}));
    return ends_phrase && !is_q ? std::optional(Marker{i, end, number}) : std::nullopt;
  }

  std::optional<Marker> marked_at(std::size_t i, bool opens_line, int depth) const {
    const bool is_bracketed = at(i).is(Symbol::open);
    const Token& sign = at(is_bracketed ? i + 1 : i);
    Marker marker{i,          i + (is_bracketed ? 3 : 2), letter_of(sign),
                  Style::dot, letter_of(sign) > 0,        opens_line};
    if (sign.form == Form::decimal && opens_line && !is_bracketed && sign.text.size() < 8) {
      std::from_chars(sign.text.begin(), sign.text.end(), marker.number);
      --marker.end;
      return marker;
    }
    if (!marker.is_letter) {
      if (!sign.is_whole() || sign.form == Form::card || sign.whole() > 99) return std::nullopt;
      marker.number = sign.whole();
    }
    const Token& mark = at(marker.end - 1);
    const bool follows_list =
        !marker.is_letter && (at(i - 1).is_number() || at(i - 1).is(Symbol::comma));
    if (mark.is(Symbol::close) && (is_bracketed || depth == 0)) {
      marker.style = is_bracketed ? Style::brackets : Style::bracket;
      return marker;
    }
    if (is_bracketed || at(i - 1).is("target.verb") || at(marker.end).is(Symbol::dot))
      return std::nullopt;
    const bool is_colon =
        mark.is(Symbol::colon) ? !follows_list : marker.is_letter && mark.is("operator.equals");
    const bool is_before_sum =
        opens_line && sign.is_digits() && mark.spaced && mark.starts_term() && opens_sum(i + 1);
    if (sign.pictured || is_before_sum) {
      marker.style = sign.pictured ? Style::picture : Style::space;
      --marker.end;
    } else if (is_colon || mark.text == "、") {
      marker.style = is_colon ? Style::colon : Style::comma;
    } else if (!mark.is(Symbol::dot)) {
      return std::nullopt;
    }
    return marker;
  }

  bool opens_sum(std::size_t i) const {
    while (at(i).is(Symbol::open)) ++i;
    return at(i + 1).is_operator() && (!at(i + 1).can_separate() || at(i - 1).is(Symbol::open));
  }

  /// In `3. 3. 8. 8` the mark that ends just before `end` only separates.
  bool recurs(std::size_t end) const {
    return at(end).is_number() && at(end + 1).text == at(end - 1).text && at(end + 2).is_number();
  }

  /// A label has an item after it. It opens a line, or counts on with others.
  bool is_label(const Marker& marker, std::span<const Marker> later, bool follows_one) const {
    if (marker.style == Style::word) return true;
    const auto next = std::ranges::find_if(later, [&](const Marker& other) {
      return other.is_like(marker, 1) || (other.is_like(marker, 0) && !marker.opens_line);
    });
    // In "… 6 and 2. 2. Make …" the first 2 is a card.
    if (next != later.end() && next->number == marker.number) return false;
    if (!marker.opens_line && !follows_one && at(marker.start - 1).is_number()) return false;
    const bool counts_on = follows_one || next != later.end();

    std::size_t numbers = 0;
    const std::size_t limit = next != later.end() ? next->start : tokens_.size();
    for (std::size_t i = marker.end; i < limit && numbers < game::cards_in_hand; ++i) {
      if (at(i).is(Symbol::line_break) || at(i).is(Symbol::equals)) break;
      if (at(i).is_number()) numbers += at(i).text.size() > 3 && at(i).is_digits() ? 4 : 1;
    }
    const bool has_hand = numbers >= game::cards_in_hand;
    const Token& first = at(marker.end);
    const bool has_words = marker.end < limit && first.catalogue != nullptr && !first.is_number();
    const bool is_bullet = first.is(Symbol::minus) || (first.text == "*" && first.spaced);
    if (at(marker.start).form == Form::decimal) return counts_on && numbers > 0;
    if (marker.style == Style::picture &&
        (first.pictured || at(marker.end + 1).pictured || first.is_punctuation()))
      return false;
    // No card is so large, and nobody writes a product as `(4)6`.
    const bool is_no_factor = marker.number > game::king
                                  ? !first.is_operator() || at(marker.end + 1).spaced
                                  : first.is_number() && numbers > 1;
    if (marker.style == Style::brackets && marker.opens_line && is_no_factor) return true;
    if (first.is_operator() && !is_bullet && !first.is("ask")) return false;
    if (marker.style == Style::colon && marker.number > game::king && !counts_on) return false;
    if (marker.style == Style::space) return counts_on && numbers > 1;
    if (recurs(marker.end) || at(marker.end - 1).is(Symbol::equals)) return counts_on && has_hand;
    if (first.is(Symbol::line_break)) return counts_on && marker.opens_line;
    if (counts_on) return numbers > 1 || has_words;
    const bool is_usual = marker.style == Style::dot || marker.style == Style::bracket ||
                          marker.style == Style::picture || marker.is_letter;
    if (marker.opens_line) return has_words || has_hand || (is_usual && numbers > 1);
    return marker.style == Style::brackets && !at(marker.start - 1).ends_term() &&
           !first.is(Symbol::colon) && (has_hand || has_words);
  }

  Tokens tokens_;
  std::vector<Marker> markers_;
};

}  // namespace

int letter_of(const Token& token) {
  const int letter = token.text.size() == 1 ? token.text[0] | ' ' : 0;
  return letter >= 'a' && letter <= 'j' ? letter - 'a' + 1 : 0;
}

std::vector<Token> with_labels_as_breaks(Tokens tokens) { return LabelFinder(tokens).run(); }

}  // namespace bot24::reading
