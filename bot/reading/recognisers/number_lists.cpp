#include "bot/reading/recognisers/number_lists.hpp"

#include <utility>

#include "bot/reading/tokens/folding.hpp"

namespace bot24::reading {
namespace {

/// One more than a hand can have, so that too many is still seen as too many.
constexpr int max_copies = solver::max_numbers + 1;

bool separates_numbers(const Token& token) {
  switch (token.symbol) {
    case Symbol::suit:
    case Symbol::open:
    case Symbol::close:
    case Symbol::comma:
    case Symbol::semicolon:
    case Symbol::line_break:
    case Symbol::dot:
    case Symbol::markup: return true;
    default: return token.is("hand.and");
  }
}

class ListFinder {
 public:
  explicit ListFinder(Tokens tokens) : tokens_(tokens) {}

  NumberLists run() && {
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      const Token& token = tokens_[i];
      if (const std::size_t size = count_size(i); size > 0) {
        copies_ = token.is("hand.pair") ? 2 : std::min(token.whole(), max_copies);
        i += size - 1;
      } else if (token.is_number() && !counts_things(i) && !has_unit(i)) {
        if (!is_article(i)) add(i);
      } else if (links_numbers(i)) {
        if (!is_bullet_or_plus_sign(i)) link_ = &token;
      } else if (!separates_numbers(token) && !(token.is("hand.plural") && !token.spaced)) {
        interrupt(token);
      }
    }
    return std::move(found_);
  }

 private:
  const Token& at(std::size_t index) const { return token_at(tokens_, index); }

  /// How many tokens from here say how often the next card comes: `a pair of`, `two` in `two 3s`.
  std::size_t count_size(std::size_t i) const {
    const Token& next = at(i + 1);
    if (at(i).is("hand.pair")) return next.is_number() ? 1 : 0;
    if (!at(i).is_whole() || at(i).value == 0) return 0;
    if (next.is("hand.counter")) {
      const Token& card = at(i + 2).is(Symbol::suit) ? at(i + 3) : at(i + 2);
      return card.is_number() && card.spaced == next.spaced ? 2 : 0;
    }
    const bool is_plural =
        next.is("hand.plural") || (at(i + 2).is("hand.plural") && !at(i + 2).spaced);
    return at(i).form == Form::spelled && !at(i).is("hand.plural") && next.is_number() && is_plural
               ? 1
               : 0;
  }

  bool lacks_one_card() const {
    return is_open_ && found_.lists.back().numbers.size() + 1 == cards_in_hand;
  }

  /// The 5 of "5 marks" and the 2 of "2-digit", unless it completes a hand.
  bool has_unit(std::size_t i) const {
    const Token& unit = at(i + 1).text == "-" ? at(i + 2) : at(i + 1);
    return !lacks_one_card() && at(i).form != Form::card && !unit.is_number() &&
           unit.is_any({"page.unit", "page.mark"}) &&
           (!at(i).is_24() || (i > 0 && !at(i - 1).is_any({"target", "operator.equals"})));
  }

  /// The 4 of "these 4 numbers".
  bool counts_things(std::size_t i) const {
    if (at(i + 1).is("hand.counter")) return true;
    const Token& before = at(i - 1);
    const bool is_target =
        before.text == "=" ||
        ((before.is("target.verb") || at(i - 2).is("target.verb") || before.is(Symbol::equals)) &&
         std::cmp_not_equal(at(i).whole(), cards_in_hand));
    const bool is_listed = before.is_number() || separates_numbers(before);
    return at(i + 1).is("hand.things") &&
           (!is_listed || (!lacks_one_card() && at(i).form >= Form::spelled)) && !is_target;
  }

  /// The `a` of "a queen" and of "and a 5".
  bool is_article(std::size_t i) const {
    const Token& next = at(i + 1);
    if (at(i).form != Form::card || !at(i).is("talk.article") || !next.is_number()) return false;
    const bool is_word = next.form >= Form::card && next.text.size() > 2 && next.spaced;
    return (is_word && !at(i + 2).is_number()) || (at(i).doubtful && at(i - 1).is("hand.and"));
  }

  bool links_numbers(std::size_t i) const {
    const Token& next = at(i + 1);
    if (at(i).is("hand.point"))
      return at(i - 1).is_number() && next.is_number() && next.spaced == at(i).spaced;
    return at(i).is_operator() && (at(i).word == nullptr || next.is_number());
  }

  bool is_bullet_or_plus_sign(std::size_t i) const {
    if (at(i + 1).spaced) return at(i - 1).is(Symbol::line_break);
    return at(i).text == "+" && (at(i).spaced || separates_numbers(at(i - 1)));
  }

  Tokens as_written(std::size_t i) const {
    const Token& sign = at(i - 1);
    const Token& lead = at(i - 2);
    // Chinese puts no space before a sign.
    const bool follows_character = lead.is(Symbol::word) &&
                                   !is_alphabetic(chat::first_character(lead.text).code) &&
                                   sign.text != "—" && !at(i + 1).is(Symbol::minus);
    const bool is_negative = sign.is(Symbol::minus) && !lead.is(Symbol::suit) &&
                             (sign.spaced || follows_character || separates_numbers(lead) ||
                              lead.is(Symbol::equals) || lead.is(Symbol::colon));
    if (sign.is("operator.negative") || (sign.is("operator.minus") && separates_numbers(lead)))
      return tokens_.subspan(i - 1, 2);
    if (!at(i).spaced && (is_negative || sign.is(Symbol::other_operation))) {
      return tokens_.subspan(i - 1, 2);
    }
    const Token& next = at(i + 1);
    const bool is_factorial = next.is(Symbol::exclamation) && at(i + 2).is_number();
    return tokens_.subspan(
        i, !next.spaced && (next.is(Symbol::other_operation) || is_factorial) ? 2 : 1);
  }

  void add(std::size_t i) {
    const Token& token = tokens_[i];
    const Token& previous = at(i - 1);
    const bool opens_word = token.form == Form::numeral && previous.form != Form::numeral &&
                            at(i + 1).is(Symbol::word) && !at(i + 1).spaced;
    // The `k` of "3 3 8 8 k thx".
    const bool opens_talk = token.form == Form::card && token.text.size() == 1 && token.spaced &&
                            !is_capital(token.text.front()) && at(i + 1).is(Symbol::word);
    if (!is_open_) {
      found_.lists.push_back({.before = before_});
      found_.lists.back().numbers.reserve(cards_in_hand);
    }
    const Tokens written = as_written(i);
    const Listed number{.token = &token,
                        .written = written,
                        .link = is_open_ && link_ != written.data() ? link_ : nullptr,
                        .glued = previous.is_number() && !token.spaced && copies_ == 1,
                        .doubtful = (token.doubtful || opens_word || opens_talk) && copies_ == 1};
    auto& numbers = found_.lists.back().numbers;
    numbers.insert(numbers.end(), static_cast<std::size_t>(copies_), number);
    is_open_ = true;
    link_ = nullptr;
    before_ = nullptr;
    copies_ = 1;
  }

  void interrupt(const Token& token) {
    if (is_open_) found_.lists.back().after = &token;
    is_open_ = false;
    // In "target: 36" and "the target is 36", it is the target that introduces the number.
    const bool only_links = token.is(Symbol::colon) || token.is(Symbol::equals) ||
                            token.is("target.link") || token.is("hand.counter");
    if (!only_links || before_ == nullptr || !before_->is("target.verb")) before_ = &token;
    found_.in_sentence = found_.in_sentence || token.is(Symbol::word) || token.word != nullptr;
  }

  Tokens tokens_;
  NumberLists found_;
  bool is_open_ = false;
  const Token* link_ = nullptr;
  const Token* before_ = nullptr;
  int copies_ = 1;
};

/// One character of a run.
struct Glyph {
  int value;
  Form form;
  /// It was typed apart from the one before, so the two are never one card.
  bool stands_apart;
};

void split(std::span<const Glyph> glyphs, std::vector<int> cards,
           std::vector<std::vector<int>>& readings) {
  if (glyphs.empty() && cards.size() == cards_in_hand) {
    const auto is_same = [&](const auto& other) {
      return std::ranges::is_permutation(other, cards);
    };
    if (std::ranges::none_of(readings, is_same)) readings.push_back(cards);
  }
  if (glyphs.empty() || cards.size() == cards_in_hand) return;

  const Glyph first = glyphs[0];
  cards.push_back(first.value);
  if (first.value >= 1 && first.value <= king) split(glyphs.subspan(1), cards, readings);

  const bool opens_teen = (first.form == Form::digits && first.value == 1) ||
                          (first.form == Form::numeral && first.value == 10);
  if (opens_teen && glyphs.size() > 1 && glyphs[1].form == first.form && !glyphs[1].stands_apart) {
    cards.back() = 10 + glyphs[1].value;
    if (cards.back() <= king) split(glyphs.subspan(2), cards, readings);
  }
}

}  // namespace

bool NumberList::is_run() const {
  return std::all_of(numbers.begin() + 1, numbers.end(), [](const Listed& n) { return n.glued; });
}

NumberLists find_number_lists(Tokens tokens) { return ListFinder(tokens).run(); }

bool lists_a_hand(Tokens tokens) {
  return std::ranges::any_of(find_number_lists(tokens).lists, [](const NumberList& list) {
    return list.numbers.size() >= cards_in_hand &&
           std::ranges::none_of(std::span(list.numbers).first(cards_in_hand), &Listed::link);
  });
}

Listed signed_number(Tokens tokens, const Token& number) {
  const bool is_negative = beside(tokens, number, -1).is(Symbol::minus);
  return {&number, {is_negative ? &number - 1 : &number, &number + 1}};
}

std::vector<std::vector<int>> split_into_cards(const std::vector<Listed>& numbers) {
  std::vector<Glyph> glyphs;
  for (const Listed& number : numbers) {
    const Token& token = *number.token;
    if (token.form != Form::digits) {
      if (!token.is_whole() || token.whole() > king) return {};
      glyphs.push_back({token.whole(), token.form, !number.glued});
      continue;
    }
    bool stands_apart = !number.glued;
    for (const char digit : token.text) {
      if (!is_digit(digit)) return {};
      glyphs.push_back({digit - '0', Form::digits, std::exchange(stands_apart, false)});
    }
  }
  std::vector<std::vector<int>> readings;
  if (glyphs.size() == cards_in_hand) {
    // Only here may a card be zero.
    readings.push_back({glyphs[0].value, glyphs[1].value, glyphs[2].value, glyphs[3].value});
  } else {
    split(glyphs, {}, readings);
  }
  return readings;
}

}  // namespace bot24::reading
