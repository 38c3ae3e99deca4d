#include "bot/reading/parts/parts.hpp"

#include <map>

#include "bot/reading/parts/labels.hpp"

namespace bot24::reading {
namespace {

/// Bounds the search for the end of an aside.
constexpr std::size_t max_aside_tokens = 120;

/// Takes out what `size_at` finds at the start of the tokens that remain. A `pause` keeps what
/// stood on either side apart.
void set_aside(std::vector<Token>& tokens, const auto& size_at, bool pause = true) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < tokens.size();) {
    const Tokens rest = Tokens(tokens).subspan(i, std::min(tokens.size() - i, max_aside_tokens));
    const std::size_t size = size_at(Tokens(tokens).first(kept), rest);
    if (size == 0) tokens[kept++] = rest[0];
    i += std::max<std::size_t>(size, 1);
    if (size == 0 || i >= tokens.size()) continue;
    tokens[i].spaced = true;
    if (pause && kept > 0) tokens[kept++] = {.symbol = Symbol::semicolon, .text = rest[0].text};
  }
  tokens.resize(kept);
}

/// `(3 marks)`.
std::size_t mark_size(Tokens /*before*/, Tokens rest) {
  if (!rest[0].is(Symbol::open)) return 0;
  const Tokens inside(rest.begin(), std::ranges::find(rest, Symbol::close, &Token::symbol));
  const bool is_mark = inside.size() < rest.size() && has(inside, "page.mark") &&
                       std::ranges::count_if(inside, &Token::is_number) <= 3 &&
                       std::ranges::none_of(inside, &Token::is_24) &&
                       std::ranges::none_of(inside, &Token::is_operator);
  return is_mark ? inside.size() + 1 : 0;
}

/// `~~6+4+3+1~~`.
std::size_t struck_out_size(Tokens /*before*/, Tokens rest) {
  const auto are_tildes = [](const Token& a, const Token& b) {
    return a.text == "~" && b.text == "~";
  };
  if (!are_tildes(rest[0], token_at(rest, 1))) return 0;
  const auto end = std::ranges::adjacent_find(rest.subspan(2), are_tildes);
  const bool has_sum = std::any_of(rest.begin(), end, std::mem_fn(&Token::is_operator));
  return end == rest.end() || !has_sum ? 0 : static_cast<std::size_t>(end - rest.begin()) + 2;
}

/// The "1 to 13" that a deck's cards run through.
std::size_t range_size(Tokens before, Tokens rest) {
  const Token& link = token_at(rest, 1);
  const Token& last = token_at(rest, 2);
  const Token& lead =
      token_at(before, before.size() - (before.empty() || !before.back().is(Symbol::open) ? 1 : 2));
  const Token& next = token_at(rest, token_at(rest, 3).is(Symbol::close) ? 4 : 3);
  const bool is_link = link.is("time.until") || link.text == "~" || link.can_separate() ||
                       (link.is("hand.and") && lead.is("page.between"));
  const bool is_range = rest[0].is_whole() && rest[0].whole() <= 2 && is_link && link.text != "/" &&
                        last.is_whole() && last.whole() >= 9 && last.whole() <= game::king;
  const bool is_in_list =
      next.is_number() || next.is_operator() || next.is(Symbol::equals) || next.text == link.text;
  return is_range && lead.catalogue != nullptr && !lead.is_operator() && !is_in_list ? 3 : 0;
}

/// `J=11`, "J, Q and K count as 10", "face cards are 11, 12 and 13". It notes them in `values`.
std::size_t card_values_size(Tokens before, Tokens rest, std::map<int, int>& values) {
  const auto at = [&](std::size_t index) -> const Token& { return token_at(rest, index); };
  const auto separates = [&](std::size_t i) {
    return at(i).is(Symbol::comma) || at(i).is(Symbol::markup) || at(i).is("hand.and") ||
           (at(i + 1).form == Form::card && (at(i).text == "/" || at(i).text == "="));
  };
  const Token& previous = token_at(before, before.size() - 1);
  if ((previous.is_number() && !previous.doubtful) || previous.is_operator()) return 0;
  std::vector<int> cards;
  std::size_t i = 0;
  for (; at(i).form == Form::card || (i > 0 && separates(i)); ++i) {
    if (at(i).is_number() && !(at(i).doubtful && at(i + 1).text != "="))
      cards.push_back(at(i).whole());
  }
  const bool names_faces = i == 0 && rest[0].is("page.faces");
  if (names_faces) cards = {11, 12, 13};
  if (cards.empty()) return 0;

  // "Aces are 1, jacks 11".
  bool gives_value = names_faces || (!values.empty() && at(i).value == cards[0]);
  for (int others = 0; !at(i).is_whole() || at(i).doubtful || at(i).is("page.worth"); ++i) {
    if (!names_faces && at(i).is("page.faces")) return 0;
    const bool is_its_word = at(i).is(Symbol::equals) || at(i).is_any({"page.worth", "page.faces"});
    gives_value = gives_value || is_its_word;
    if (!is_its_word && !at(i).doubtful && !at(i).is(Symbol::markup) && !at(i).is(Symbol::open) &&
        (!at(i).is(Symbol::word) || ++others > 4))
      return 0;
  }
  if (!gives_value || at(i).form == Form::card || at(i).whole() > game::king + 2) return 0;

  // Several values are the usual ones. After a single one the hand may follow.
  std::size_t end = i;
  std::vector<int> given;
  for (; given.size() < cards.size() && (at(end).is_whole() || separates(end)); ++end) {
    if (at(end).is_whole()) given.push_back(at(end).whole());
  }
  if (given != cards && at(i + 1).is_digits()) return 0;
  for (const int card : cards) values[card] = given == cards ? card : given.front();
  if (given != cards) end = i + 1;
  // "An ace is 1 or 14".
  return at(end).is("page.or") && at(end + 1).is_whole() ? end + 2 : end;
}

/// From "for example" to the end of its arithmetic, and of the steps that go on from that.
std::size_t example_size(Tokens /*before*/, Tokens rest) {
  if (!rest[0].is("page.example")) return 0;
  std::size_t end = 0;
  int breaks = 0;
  bool is_finished = false;
  for (std::size_t i = 1; i < rest.size() && breaks < 3; ++i) {
    if (rest[i].label > 0 && !rest[i - 1].is("page.example")) break;
    if (rest[i].is(Symbol::line_break) || rest[i].is(Symbol::stop)) ++breaks;
    if (!rest[i].starts_term()) continue;
    const auto is_arithmetic = [](const Token& token) {
      return token.starts_term() || token.ends_term() || token.is_operator() ||
             token.is(Symbol::equals) || token.is(Symbol::markup);
    };
    const Tokens run(rest.subspan(i).begin(),
                     std::ranges::find_if_not(rest.subspan(i), is_arithmetic));
    const auto signs = std::ranges::count_if(run, [&](const Token& token) {
      return token.is_operator() && beside(run, token, -1).ends_term();
    });
    const bool is_hand = signs == 0 && (run.size() > 2 || token_at(rest, i + 2).is_number());
    if (end > 0 && (is_hand || (breaks > 0 && (signs > 1 || is_finished)))) break;
    i += run.size() - 1;
    if (signs == 0) continue;
    end = i + 1;
    breaks = 0;
    is_finished = signs > 2 || std::ranges::any_of(run, &Token::is_24);
  }
  return end;
}

/// A run of digits counts as its cards.
std::size_t count_numbers(Tokens tokens) {
  std::size_t numbers = 0;
  for (const Token& token : tokens) {
    const bool is_target = token.is_24() && !beside(tokens, token, 1).is_operator();
    if (!token.is_number() || is_target || token.doubtful ||
        beside(tokens, token, 1).is_any({"page.unit", "hand.counter", "hand.things"}))
      continue;
    numbers += token.is_digits() && token.text.size() > 3 ? game::cards_in_hand : 1;
  }
  return numbers;
}

}  // namespace

std::vector<Token> questions_and_answers(Tokens tokens, bool keeps_examples) {
  std::vector<Token> page(tokens.begin(), tokens.end());
  set_aside(page, mark_size, false);
  page = with_labels_as_breaks(page);
  for (const auto size_at : {struck_out_size, range_size}) set_aside(page, size_at);

  // With no other numbers, `J Q K = 10` is a hand, and "such as 4×6" an answer.
  const auto set_aside_if_numbers_remain = [&](const auto& size_at, std::size_t least) {
    std::vector<Token> rest = page;
    set_aside(rest, size_at);
    if (count_numbers(rest) < least) return false;
    page = std::move(rest);
    return true;
  };
  std::map<int, int> values;
  const auto notes_values = [&](Tokens before, Tokens rest) {
    return card_values_size(before, rest, values);
  };
  const bool has_cards = has_any(page, {"card", "page.faces"});
  if (has_cards && set_aside_if_numbers_remain(notes_values, game::cards_in_hand)) {
    for (Token& card : page) {
      if (card.is_number() && card.form == Form::card && values.contains(card.whole()))
        card.value = values[card.whole()];
    }
  }
  if (!keeps_examples && has(page, "page.example")) set_aside_if_numbers_remain(example_size, 2);
  return page;
}

std::vector<Tokens> cut_into_parts(Tokens tokens, Cut cut) {
  std::vector<Tokens> parts;
  for (std::size_t start = 0, i = 1; i <= tokens.size(); ++i) {
    if (i < tokens.size() && !cut(tokens, i)) continue;
    parts.push_back(tokens.subspan(start, i - start));
    start = i;
  }
  return parts;
}

bool starts_sentence(Tokens tokens, std::size_t index) {
  const Token& token = tokens[index];
  const Token& next = token_at(tokens, index + 1);
  return token.is(Symbol::line_break) || token.is(Symbol::semicolon) || token.is(Symbol::stop) ||
         (token.is(Symbol::dot) && next.spaced && next.is(Symbol::word));
}

}  // namespace bot24::reading
