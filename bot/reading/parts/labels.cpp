#include "bot/reading/parts/labels.hpp"

#include <charconv>

namespace bot24::reading {
namespace {

/// Something that looks like a label, and may be a card, a factor or the end of a sentence.
struct Marker {
  enum class Style { dot, bracket, brackets, colon, comma, picture, word };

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
      auto marker = worded_at(i);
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
    return at(i).spaced || !at(i).is_digits() || (before.is_punctuation() && before.text != ".");
  }

  /// "Question 2", "step 1:", `Q5:`, "cards number 3 and 4". A page's number labels no item.
  std::optional<Marker> worded_at(std::size_t i) const {
    const bool is_q = at(i).text == "Q" && at(i + 1).is_digits() && !at(i + 1).spaced;
    if ((!is_q && !at(i).is_any({"hand.label", "page.item", "page.heading"})) || at(i).is("target"))
      return std::nullopt;
    std::size_t end = i + 1;
    while (end < i + 3 && !at(end).spaced && at(end).is_any({"page.item", "page.heading"})) ++end;
    if (at(end).text == "#") ++end;
    const Token& number = at(end++);
    if (!number.is_whole() || number.form == Form::card || number.whole() > 999 || number.is_24())
      return std::nullopt;
    std::size_t last = end;
    while (last < end + 8 &&
           (at(last).is_number() || at(last).text == "、" || at(last).is("hand.and")))
      ++last;
    if (at(end).can_separate() && at(end + 1).is_digits() && at(end + 2).is("page.item"))
      return Marker{i, end + 3};
    if (at(last).is("hand.card_counter")) return Marker{i, last + 1};
    const Token& next = at(end);
    const bool has_mark =
        (next.is(Symbol::colon) || next.is(Symbol::dot) || next.is(Symbol::close)) &&
        !(at(end + 2).is(next.symbol) && at(end + 1).is_number() && at(end + 3).is_number());
    const bool ends_phrase =
        next.is(Symbol::line_break) || (next.is(Symbol::word) && !next.is("hand.and") &&
                                        at(i).is_any({"hand.label", "page.heading"}));
    const bool has_part = next.text == "(" && at(end + 2).text == ")";
    if (has_part) return Marker{i, end + 3, at(end + 1).whole()};
    if (!has_mark && (is_q || !ends_phrase)) return std::nullopt;
    return Marker{i, has_mark ? end + 1 : end, at(i).is("page.heading") ? 0 : number.whole()};
  }

  std::optional<Marker> marked_at(std::size_t i, bool opens_line, int depth) const {
    const bool is_bracketed = at(i).text == "(";
    const Token& sign = at(is_bracketed ? i + 1 : i);
    Marker marker{.start = i, .end = i + (is_bracketed ? 3 : 2), .opens_line = opens_line};
    const char letter = sign.text.size() == 1 ? static_cast<char>(sign.text[0] | ' ') : '\0';
    marker.is_letter = (letter >= 'a' && letter <= 'j') || (letter == 'q' && opens_line);
    if (sign.form == Form::decimal && opens_line && !is_bracketed && sign.text.size() < 8) {
      std::from_chars(sign.text.begin(), sign.text.end(), marker.number);
      return Marker{i, i + 1, marker.number, Style::dot, false, true};
    }
    if (!marker.is_letter && (!sign.is_whole() || sign.form == Form::card || sign.whole() > 99))
      return std::nullopt;
    marker.number = marker.is_letter ? letter - 'a' + 1 : sign.whole();
    const Token& mark = at(marker.end - 1);
    const bool ends_list = !opens_line && mark.is(Symbol::colon) && !marker.is_letter &&
                           (at(i - 1).is_number() || at(i - 1).is(Symbol::comma));
    if (ends_list || (at(i - 1).is("target.verb") && !is_bracketed) ||
        at(marker.end).is(Symbol::dot))
      return std::nullopt;
    if (mark.is(Symbol::close) && (is_bracketed || depth == 0)) {
      marker.style = is_bracketed ? Style::brackets : Style::bracket;
    } else if (is_bracketed) {
      return std::nullopt;
    } else if (sign.pictured) {
      marker.style = Style::picture;
      --marker.end;
    } else if (mark.is(Symbol::dot) || mark.is(Symbol::colon) || mark.text == "、" ||
               (marker.is_letter && mark.is("operator.equals"))) {
      marker.style = mark.is(Symbol::dot) ? Style::dot
                     : mark.text == "、"  ? Style::comma
                                          : Style::colon;
    } else {
      return std::nullopt;
    }
    return marker;
  }

  /// A label has an item after it. It opens a line, or counts on with others.
  bool is_label(const Marker& marker, std::span<const Marker> later, bool follows_one) const {
    if (marker.style == Style::word) return true;
    const auto next = std::ranges::find_if(later, [&](const Marker& other) {
      return other.is_like(marker, 1) || (other.is_like(marker, 0) && !marker.opens_line);
    });
    // In "… 6 and 2. 2. Make …" the first 2 is a card.
    if (next != later.end() && next->number == marker.number) return false;
    const bool counts_on = follows_one || next != later.end();

    std::size_t numbers = at(marker.start).form == Form::decimal ? 1 : 0;
    const std::size_t limit = next != later.end() ? next->start : tokens_.size();
    for (std::size_t i = marker.end; i < limit && numbers < game::cards_in_hand; ++i) {
      if (at(i).is(Symbol::line_break) || at(i).is(Symbol::equals)) break;
      if (at(i).is_number()) numbers += at(i).text.size() > 3 && at(i).is_digits() ? 4 : 1;
    }
    const Token& first = at(marker.end);
    if (at(marker.start).form == Form::decimal) return counts_on && numbers > 1;
    const bool is_bullet = first.is(Symbol::minus) || (first.text == "*" && first.spaced);
    if (first.is_operator() &&
        !(is_bullet && marker.style != Style::picture && !at(marker.end + 1).pictured) &&
        !first.is("ask"))
      return false;
    const bool has_hand = numbers >= game::cards_in_hand;
    // In `3. 3. 8. 8` and `①③④⑥` the mark only separates.
    const bool recurs =
        marker.style == Style::picture
            ? first.pictured
            : first.is_number() && at(marker.end + 1).text == at(marker.end - 1).text;
    if (recurs) return counts_on && has_hand && marker.style != Style::picture;
    const bool has_words = marker.end < limit &&
                           (first.is(Symbol::word) || first.catalogue != nullptr) &&
                           !first.is_number();
    if (first.is(Symbol::line_break))
      return counts_on && marker.opens_line && marker.style != Style::picture;
    if (at(marker.end - 1).is(Symbol::equals)) return counts_on && has_hand;
    if (counts_on) return numbers > 1 || has_words || first.is("game.name");
    const bool is_plain = marker.style == Style::dot || marker.style == Style::bracket ||
                          marker.is_letter ||
                          (marker.style == Style::brackets && first.is_number() && first.spaced);
    if (marker.opens_line) return has_words || has_hand || (is_plain && numbers > 1);
    return marker.style == Style::brackets && !at(marker.start - 1).ends_term() &&
           (has_hand || has_words);
  }

  Tokens tokens_;
  std::vector<Marker> markers_;
};

}  // namespace

std::vector<Token> with_labels_as_breaks(Tokens tokens) { return LabelFinder(tokens).run(); }

}  // namespace bot24::reading
