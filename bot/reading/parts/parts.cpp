#include "bot/reading/parts/parts.hpp"

#include <map>

#include "bot/reading/parts/labels.hpp"

namespace bot24::reading {
namespace {

/// Bounds the search for the end of an aside.
constexpr std::size_t max_aside_tokens = 120;

/// Takes out what `size_at` finds at the start of the tokens that remain.
void set_aside(std::vector<Token>& tokens, const auto& size_at) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < tokens.size();) {
    const Tokens rest = Tokens(tokens).subspan(i, std::min(tokens.size() - i, max_aside_tokens));
    const std::size_t size = size_at(Tokens(tokens).first(kept), rest);
    tokens[kept] = size == 0
                       ? rest[0]
                       : Token{.symbol = Symbol::semicolon, .text = rest[0].text, .spaced = true};
    ++kept;
    i += std::max<std::size_t>(size, 1);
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
  const auto separates = [](const Token& token) {
    return token.is(Symbol::comma) || token.is(Symbol::markup) || token.is("hand.and") ||
           token.text == "/";
  };
  const Token& previous = token_at(before, before.size() - 1);
  if (previous.is_number() || previous.is_operator()) return 0;
  std::vector<int> cards;
  std::size_t i = 0;
  for (; token_at(rest, i).form == Form::card ||
         (i > 0 && (separates(token_at(rest, i)) ||
                    (rest[i - 1].is_number() && token_at(rest, i + 1).form == Form::card &&
                     rest[i].text == "=")));
       ++i) {
    if (rest[i].is_number()) cards.push_back(rest[i].whole());
  }
  if (i == 0 && rest[0].is("page.faces")) cards = {11, 12, 13};
  const std::size_t verb = i;
  const auto gives_value = [](const Token& token) {
    return !token.is_digits() && (token.is(Symbol::equals) || token.is(Symbol::markup) ||
                                  token.is_any({"page.worth", "page.faces"}));
  };
  while (!cards.empty() && gives_value(token_at(rest, i))) ++i;
  // "Aces are 1, jacks 11".
  const bool goes_on = !values.empty() && cards.size() == 1 && token_at(rest, i).value == cards[0];
  if (cards.empty() || (i == verb && !goes_on)) return 0;

  std::vector<int> given;
  std::size_t end = i;
  for (; given.size() < cards.size(); ++i) {
    const Token& token = token_at(rest, i);
    if (token.is_whole() && token.form != Form::card && token.whole() <= game::king + 2) {
      given.push_back(token.whole());
      // Values count up. Anything else after the first is the hand.
      if (given.size() == 1 || given.size() == cards.size()) end = i + 1;
    } else if (given.empty() || !(separates(token) || token.is("time.until"))) {
      break;
    }
  }
  if (given.empty()) return 0;
  if (given != cards) {
    given.assign(cards.size(), given.front());
    end =
        static_cast<std::size_t>(std::ranges::find_if(rest.subspan(verb),
                                                      [](const Token& t) {
                                                        return t.is_whole() && !t.is("page.worth");
                                                      }) -
                                 rest.begin()) +
        1;
  }
  for (std::size_t card = 0; card < cards.size(); ++card) values[cards[card]] = given[card];
  // "An ace is 1 or 14".
  return token_at(rest, end).is("page.or") && token_at(rest, end + 1).is_whole() ? end + 2 : end;
}

/// From "for example" to the end of its arithmetic, and of the steps that go on from that.
std::size_t example_size(Tokens /*before*/, Tokens rest) {
  if (!rest[0].is("page.example")) return 0;
  std::size_t end = 0;
  int breaks = 0;
  for (std::size_t i = 1; i < rest.size() && breaks < 3; ++i) {
    if (rest[i].label > 0 && !rest[i - 1].is("page.example")) break;
    if (rest[i].is(Symbol::line_break) || rest[i].is(Symbol::stop)) ++breaks;
    if (!rest[i].starts_term()) continue;
    const auto is_arithmetic = [](const Token& token) {
      return token.starts_term() || token.ends_term() || token.is_operator() ||
             token.is(Symbol::equals) || token.is(Symbol::markup);
    };
    const Tokens run(rest.begin() + i, std::ranges::find_if_not(rest.subspan(i), is_arithmetic));
    const auto signs = std::ranges::count_if(run, [&](const Token& token) {
      return token.is_operator() && token_at(run, &token - run.data() - 1).ends_term();
    });
    const bool is_hand = signs == 0 && (run.size() > 2 || token_at(rest, i + 2).is_number());
    if (end > 0 && (is_hand || (breaks > 0 && signs > 1))) break;
    i += run.size() - 1;
    if (signs > 0) end = i + 1, breaks = 0;
  }
  return end;
}

/// Whether they could hold a hand or an answer.
bool has_numbers(Tokens tokens) {
  std::size_t numbers = 0;
  for (const Token& token : tokens) {
    if (!token.is_number() || token.is_24() || token.doubtful) continue;
    numbers += token.is_digits() && token.text.size() > 3 ? game::cards_in_hand : 1;
  }
  return numbers >= game::cards_in_hand - 1;
}

}  // namespace

std::vector<Token> questions_and_answers(Tokens tokens, bool keeps_examples) {
  std::vector<Token> page = with_labels_as_breaks(tokens);
  for (const auto size_at : {mark_size, struck_out_size, range_size}) set_aside(page, size_at);

  // With no other numbers, `J Q K = 10` is a hand, and "such as 4×6" an answer.
  const auto set_aside_if_numbers_remain = [&](const auto& size_at) {
    std::vector<Token> rest = page;
    set_aside(rest, size_at);
    if (!has_numbers(rest)) return false;
    page = std::move(rest);
    return true;
  };
  std::map<int, int> values;
  const auto notes_values = [&](Tokens before, Tokens rest) {
    return card_values_size(before, rest, values);
  };
  if (set_aside_if_numbers_remain(notes_values)) {
    for (Token& card : page) {
      if (card.is_number() && card.form == Form::card && values.contains(card.whole()))
        card.value = values[card.whole()];
    }
  }
  if (!keeps_examples && has(page, "page.example")) set_aside_if_numbers_remain(example_size);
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
