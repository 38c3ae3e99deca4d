#include "bot/chat/reading/answer.hpp"

#include "bot/chat/reading/arithmetic.hpp"
#include "bot/chat/reading/number_lists.hpp"
#include "bot/chat/reading/parser.hpp"

namespace bot24::chat::reading {
namespace {

bool is_number(const Token& token) { return token.is(Symbol::number); }
bool is_equals(const Token& token) { return token.is(Symbol::equals); }
bool ends_term(const Token& token) { return is_number(token) || token.is(Symbol::close); }
bool starts_term(const Token& token) { return is_number(token) || token.is(Symbol::open); }

/// Whether the token at `i` does arithmetic, be it only a bracket that implies a product.
bool operates(Tokens line, std::size_t i) {
  const Token& token = line[i];
  const Token& next = token_at(line, i + 1);
  if (token.is(Symbol::exclamation)) return true;
  if (token.is(Symbol::other_operation)) return starts_term(next);
  if (!ends_term(token_at(line, i - 1))) return false;
  if (token.is_operator()) return starts_term(next) || next.is_operator();
  return token.is(Symbol::open) || (is_number(token) && line[i - 1].is(Symbol::close));
}

std::size_t count_operations(Tokens line) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < line.size(); ++i) count += operates(line, i) ? 1 : 0;
  return count;
}

/// `1/2 3 4 5` and `1 -4 5 6` are bad hands rather than bad answers.
bool is_number_list(Tokens tokens) {
  std::size_t gaps = 0;
  bool only_signs_and_fractions = true;
  bool only_signs = true;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    const Token& next = token_at(tokens, i + 1);
    const Token& following = next.is(Symbol::comma) ? token_at(tokens, i + 2) : next;
    if (is_number(token) && is_number(following)) ++gaps;
    if (is_equals(token) && !next.is_24()) only_signs_and_fractions = false;
    if (!operates(tokens, i)) continue;
    only_signs = only_signs && token.is(Symbol::minus) && token.spaced && !next.spaced;
    only_signs_and_fractions = only_signs_and_fractions &&
                               (token.is(Symbol::minus) || token.text == "/") &&
                               !next.is(Symbol::open);
  }
  const bool has_equals = std::ranges::any_of(tokens, is_equals);
  if (only_signs && !has_equals && std::ranges::count_if(tokens, is_number) > 2) return true;
  return gaps >= 2 && (only_signs_and_fractions || count_operations(tokens) == 1);
}

/// Brackets around a whole equation, or around talk, are not arithmetic.
void drop_outer_brackets(std::vector<Token>& tokens) {
  struct Bracket {
    std::size_t place;
    bool is_outer = false;
  };
  std::vector<Bracket> open;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].is(Symbol::open)) open.push_back({i});
    if (open.empty()) continue;
    if (is_equals(tokens[i]) || tokens[i].is(Symbol::word)) open.back().is_outer = true;
    if (!tokens[i].is(Symbol::close)) continue;
    if (open.back().is_outer) {
      const std::size_t place = open.back().place;
      tokens[place].symbol = is_equals(tokens[place + 1]) ? Symbol::markup : Symbol::comma;
      tokens[i].symbol = Symbol::comma;
    }
    open.pop_back();
  }
  std::erase_if(tokens, [](const Token& token) { return token.is(Symbol::markup); });
}

/// One line of working, and what stands next to it.
struct Stretch {
  Tokens tokens;
  bool after_talk = false;
  bool before_talk = false;
};

/// In `1+3=4 2+4=6`, a space is all that ends the first step.
std::vector<Stretch> find_stretches(Tokens tokens) {
  std::vector<Stretch> stretches;
  std::size_t start = 0;
  bool has_equals = false;
  bool has_operation = false;
  for (std::size_t i = 0; i <= tokens.size(); ++i) {
    const Token& token = token_at(tokens, i);
    const Token& previous = token_at(tokens, i - 1);
    const bool is_break = i == tokens.size() || token.is(Symbol::comma) || token.is(Symbol::word);
    const bool is_next_step = has_equals && has_operation && token.spaced && ends_term(previous) &&
                              starts_term(token) && (is_number(previous) || is_number(token));
    if (is_break || is_next_step) {
      stretches.push_back({tokens.subspan(start, i - start),
                           token_at(tokens, start - 1).is(Symbol::word), token.is(Symbol::word)});
      start = is_break ? i + 1 : i;
      has_equals = has_operation = false;
    } else {
      has_equals = has_equals || is_equals(token);
      has_operation = has_operation || operates(tokens, i);
    }
  }
  return stretches;
}

/// Drops what leads up to the arithmetic: a repeated hand, a step's number, a stray "is".
Tokens without_lead_in(Tokens line, bool after_talk) {
  std::size_t numbers = 0;
  while (is_number(token_at(line, numbers))) ++numbers;
  const Token& next = token_at(line, numbers);
  const bool before_equals = is_equals(next) && (numbers > 1 || (after_talk && !line[0].is_24()));
  if (before_equals || (numbers > 2 && next.is(Symbol::open))) {
    line = line.subspan(numbers);
  } else if (numbers > 3 || (numbers == 2 && (after_talk || line[0].is_24() || line[0].is_cheer() ||
                                              line[0].text.size() >= cards_in_hand ||
                                              std::ranges::any_of(line, is_equals)))) {
    line = line.subspan(numbers - 1);
  }
  while (!line.empty() && (is_equals(line[0]) ||
                           (after_talk && line[0].is_operator() && !line[0].is(Symbol::minus) &&
                            !line[0].is(Symbol::other_operation)))) {
    line = line.subspan(1);
  }
  return line;
}

/// Drops what trails it: `= ?`, a dash before more talk, a bare 24, a cheer.
Tokens without_tail(Tokens line, bool before_talk) {
  while (line.size() > 1) {
    const Token& last = line.back();
    const bool is_loose = is_number(last) && last.spaced && ends_term(line[line.size() - 2]);
    const bool belongs_to_talk = (before_talk && (last.is_operator() || last.is(Symbol::open))) ||
                                 (last.is_operator() && last.catalogue != nullptr);
    const bool is_aside = (is_loose && (before_talk || last.is_24())) ||
                          (last.is_cheer() && ends_term(line[line.size() - 2]));
    if (!is_equals(last) && !belongs_to_talk && !is_aside) break;
    line = line.first(line.size() - 1);
  }
  return line;
}

/// A dash and a space open an item of a list, unless the minus is what makes 24.
void drop_bullet(Line& line, bool is_only_line) {
  if (!line[0].is(Symbol::minus) || line[0].word != nullptr || !line[1].spaced) return;
  if (is_only_line) {
    const auto equations = parse_attempt({line}).equations;
    if (!equations.empty() && game::value_of(equations[0][0]) == game::usual_target) return;
  }
  line.erase(line.begin());
}

void note_joining(Tokens line, Working& working) {
  const Tokens side(line.begin(), std::ranges::find_if(line, is_equals));
  const auto sign = std::ranges::find_if(side, &Token::is_operator);
  if (sign != side.end()) {
    const bool is_punctuation = sign->text == "." || sign->text == ":";
    const auto is_part = [&](const Token& token) {
      return is_number(token) || token.text == sign->text;
    };
    if (!(sign->can_separate() || is_punctuation) || !std::ranges::all_of(side, is_part)) return;
    working.joined_by_punctuation = is_punctuation;
  }
  working.joined_numbers = static_cast<std::size_t>(std::ranges::count_if(side, is_number));
}

bool could_be_arithmetic(const Token& token) {
  return (!token.is(Symbol::number) && !token.is(Symbol::comma)) ||
         !token.member_of("lookalike").empty();
}

}  // namespace

std::optional<Working> read_working(Tokens tokens) {
  if (std::ranges::none_of(tokens, could_be_arithmetic)) return std::nullopt;
  std::vector<Token> plain = plain_arithmetic(tokens);
  drop_outer_brackets(plain);
  if (is_number_list(plain)) return std::nullopt;

  Working working;
  std::vector<Line> lines;
  for (const auto& [stretch, after_talk, before_talk] : find_stretches(plain)) {
    const Tokens line = without_tail(without_lead_in(stretch, after_talk), before_talk);
    if (count_operations(line) > 0 && std::ranges::any_of(line, is_number)) {
      lines.emplace_back(line.begin(), line.end());
    }
    working.in_sentence = working.in_sentence || before_talk;
  }
  if (lines.empty()) return std::nullopt;

  for (Line& line : lines) drop_bullet(line, lines.size() == 1);
  working.attempt = parse_attempt(lines);
  if (lines.size() == 1 && !working.attempt.flaw) note_joining(lines.front(), working);
  return working;
}

}  // namespace bot24::chat::reading
