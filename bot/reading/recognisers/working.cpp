#include "bot/reading/recognisers/working.hpp"

#include <array>
#include <limits>
#include <utility>

#include "bot/game/judge/judge.hpp"
#include "bot/reading/recognisers/arithmetic.hpp"
#include "bot/reading/recognisers/attempts.hpp"
#include "bot/reading/recognisers/number_lists.hpp"
#include "bot/reading/recognisers/spoken_steps.hpp"

namespace bot24::reading {
namespace {

bool is_number(const Token& token) { return token.is(Symbol::number); }
bool is_equals(const Token& token) { return token.is(Symbol::equals); }

/// Whether the token at `i` does arithmetic, be it only a bracket that implies a product.
bool operates(Tokens line, std::size_t i) {
  const Token& token = line[i];
  const Token& next = token_at(line, i + 1);
  if (token.is(Symbol::exclamation)) return true;
  if (token.is(Symbol::other_operation)) return next.starts_term();
  if (!token_at(line, i - 1).ends_term()) return false;
  if (token.is_operator()) return next.starts_term() || next.is_operator();
  return token.is(Symbol::open) || (is_number(token) && line[i - 1].is(Symbol::close));
}

std::size_t count_operations(Tokens line) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < line.size(); ++i) count += operates(line, i) ? 1 : 0;
  return count;
}

/// `(-7) 3 (-3) 7` and `+7, +3, -3, +7` are hands, though they could be a product and a sum.
bool is_signed_list(Tokens tokens) {
  const auto is_signed_number = [&](std::size_t i) {
    const Token& next = token_at(tokens, i + 1);
    return (tokens[i].is(Symbol::plus) || tokens[i].is(Symbol::minus)) && is_number(next) &&
           !next.spaced;
  };
  bool has_sign = false;
  bool opens_with_plus = false;
  std::size_t numbers = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    const bool follows_term = token_at(tokens, i - 1).ends_term();
    const bool is_only_named = token.word != nullptr && !follows_term;
    if (!token.starts_term() && (!token.is_operator() || is_only_named)) continue;
    if (follows_term && !token.spaced) return false;
    if (token.is(Symbol::open) && token_at(tokens, i + 3).is(Symbol::close) &&
        is_signed_number(i + 1)) {
      i += 3;
    } else if (is_signed_number(i) && (!follows_term || opens_with_plus)) {
      opens_with_plus = opens_with_plus || (numbers == 0 && token.is(Symbol::plus));
      ++i;
    } else if (!is_number(token)) {
      return false;
    }
    has_sign = has_sign || !is_number(token);
    ++numbers;
  }
  return has_sign && numbers >= cards_in_hand;
}

/// `1/2 3 4 5` and `1 -4 5 6` are meant as hands rather than as answers.
bool is_number_list(Tokens tokens) {
  std::size_t gaps = 0;
  bool only_signs_and_fractions = true;
  bool only_signs = true;
  bool is_in_list = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    const Token& next = token_at(tokens, i + 1);
    const Token& following = next.is(Symbol::comma) ? token_at(tokens, i + 2) : next;
    if (is_number(token) && is_number(following)) ++gaps;
    if (is_equals(token) && !next.is_24()) only_signs_and_fractions = false;
    if (!operates(tokens, i)) continue;
    is_in_list = !token_at(tokens, i - 2).is(Symbol::word) || is_number(token_at(tokens, i + 2));
    only_signs = only_signs && token.is(Symbol::minus) && token.spaced && !next.spaced;
    only_signs_and_fractions = only_signs_and_fractions &&
                               (token.is(Symbol::minus) || token.text == "/") &&
                               !next.is(Symbol::open);
  }
  const bool has_equals = std::ranges::any_of(tokens, is_equals);
  if (only_signs && !has_equals && std::ranges::count_if(tokens, is_number) > 2) return true;
  return gaps >= 2 &&
         (only_signs_and_fractions || (count_operations(tokens) == 1 && is_in_list && !has_equals));
}

/// Brackets around a whole equation, talk or a list are not arithmetic.
void drop_outer_brackets(std::vector<Token>& tokens) {
  struct Bracket {
    std::size_t place;
    bool is_outer = false;
  };
  std::vector<Bracket> open;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].is(Symbol::open)) open.push_back({i});
    if (open.empty()) continue;
    const bool lists = is_number(tokens[i]) && is_number(token_at(tokens, i + 1)) &&
                       is_number(token_at(tokens, i + 2));
    const bool is_empty = tokens[i].is(Symbol::open) && token_at(tokens, i + 1).is(Symbol::close);
    if (is_equals(tokens[i]) || tokens[i].is(Symbol::word) || tokens[i].is(Symbol::comma) ||
        lists || is_empty)
      open.back().is_outer = true;
    if (!tokens[i].is(Symbol::close)) continue;
    if (open.back().is_outer) {
      const std::size_t place = open.back().place;
      tokens[place].symbol = is_equals(tokens[place + 1]) ? Symbol::markup : Symbol::comma;
      tokens[i].symbol = Symbol::comma;
      if (open.size() > 1) open[open.size() - 2].is_outer = true;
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
  /// It opens with the last number of a list.
  bool ends_list = false;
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
    const bool is_next_step = has_equals && has_operation && token.spaced && previous.ends_term() &&
                              token.starts_term() && (is_number(previous) || is_number(token));
    if (is_break || is_next_step) {
      const bool ends_list = !stretches.empty() && stretches.back().tokens.size() == 1;
      stretches.push_back({tokens.subspan(start, i - start),
                           token_at(tokens, start - 1).is(Symbol::word), token.is(Symbol::word),
                           ends_list});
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
Tokens without_lead_in(const Stretch& stretch) {
  Tokens line = stretch.tokens;
  const bool after_talk = stretch.after_talk;
  std::size_t numbers = 0;
  while (is_number(token_at(line, numbers))) ++numbers;
  const Token& next = token_at(line, numbers);
  const bool before_equals =
      is_equals(next) && (numbers > 1 || ((after_talk || stretch.ends_list) && !line[0].is_24()));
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
    const bool is_loose = is_number(last) && last.spaced && line[line.size() - 2].ends_term();
    const bool belongs_to_talk = (before_talk && (last.is_operator() || last.is(Symbol::open))) ||
                                 (last.is_operator() && last.catalogue != nullptr);
    const bool is_aside = (is_loose && (before_talk || last.is_24())) ||
                          (last.is_cheer() && line[line.size() - 2].ends_term());
    if (!is_equals(last) && !belongs_to_talk && !is_aside) break;
    line = line.first(line.size() - 1);
  }
  return line;
}

/// Whether three digits follow the number at `i` as they do in `23,850`.
bool has_thousands_comma(Tokens tokens, std::size_t i) {
  const Token& comma = token_at(tokens, i + 1);
  const Token& group = token_at(tokens, i + 2);
  return token_at(tokens, i).is_digits() && comma.text == "," && !comma.spaced &&
         group.is_digits() && group.text.size() == 3 && !group.spaced;
}

/// The comma of `318×75=23,850` parts thousands, since the step is then true. So it does wherever
/// later steps use that result. Any other comma may end a step, as in `100+6=106,106×3`.
void join_thousands(std::vector<Token>& tokens) {
  std::vector<game::Fraction> results;
  for (std::size_t first = 0; first < tokens.size(); ++first) {
    game::Fraction::Integer value = tokens[first].whole();
    for (std::size_t last = first; has_thousands_comma(tokens, last);) {
      last += 2;
      value = value * 1000 + tokens[last].whole();
      if (value > std::numeric_limits<int>::max()) break;
      if (is_equals(token_at(tokens, first - 1))) {
        const Tokens step = without_lead_in(find_stretches(Tokens(tokens).first(first - 1)).back());
        if (count_operations(step) > 0 &&
            reaches({{step.begin(), step.end()}}, static_cast<int>(value)))
          results.emplace_back(value);
      }
      if (std::ranges::count(results, game::Fraction(value)) == 0) continue;
      tokens[first].value = value;
      tokens.erase(tokens.begin() + static_cast<std::ptrdiff_t>(first + 1),
                   tokens.begin() + static_cast<std::ptrdiff_t>(last + 1));
      last = first;
    }
  }
}

/// A dash and a space open an item of a list, unless the minus is what makes 24.
void drop_bullet(Line& line) {
  if (!line[0].is(Symbol::minus) || line[0].word != nullptr || !line[1].spaced) return;
  const auto equations = parse_attempt({line}).equations;
  if (!equations.empty() && game::value_of(equations[0][0]) == game::usual_target) return;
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
  // Code, such as `add(1)(2)(3)(4)`.
  if (sign == side.end())
    working.joined_by_punctuation =
        working.in_sentence && std::ranges::count(side, Symbol::open, &Token::symbol) > 2;
  working.joined_numbers = static_cast<std::size_t>(std::ranges::count_if(side, is_number));
}

bool are_figures(const std::vector<Line>& lines, const Working& working) {
  bool has_equals = false;
  bool has_dot = false;
  if (lines.front().front().is(Symbol::plus)) return true;
  // Brackets side by side, as in `f(3)(5)`, are seldom a product.
  const auto is_sure_sign = [](const Token& token) {
    return is_equals(token) || (token.is_operator() && !token.can_separate());
  };
  if (working.in_sentence && has(lines.front(), Symbol::open) &&
      std::ranges::none_of(lines.front(), is_sure_sign))
    return true;
  for (const Line& line : lines) {
    for (const Token& token : line) {
      has_equals = has_equals || is_equals(token);
      has_dot = has_dot || token.text == ".";
      const bool joins = token.can_separate() || token.text == "." || token.text == ":";
      if (!is_number(token) && !is_equals(token) && !joins) return false;
    }
  }
  if (has_dot) return !working.claims_24;
  return !has_equals && (working.in_sentence || lines.size() > 1);
}

/// A last `!` is taken for excitement, unless only a factorial makes 24.
bool needs_factorial(game::Formula whole) {
  constexpr std::array factorials{1, 1, 2, 6, 24, 120, 720};
  if (game::value_of(whole) == game::usual_target) return false;
  for (game::Formula* end = &whole;; end = &end->parts.back()) {
    const auto value = game::value_of(*end).value_or(-1);
    if (value.is_whole() && value.numerator() >= 0 && value.numerator() < std::ssize(factorials)) {
      game::Formula kept = std::exchange(
          *end, {.number = factorials.at(static_cast<std::size_t>(value.numerator()))});
      if (game::value_of(whole) == game::usual_target) return true;
      *end = std::move(kept);
    }
    if (end->is_number()) return false;
  }
}

bool could_be_arithmetic(const Token& token) {
  return (!token.is(Symbol::number) && !token.is(Symbol::comma)) || token.form == Form::numeral;
}

/// The words from a line outwards, up to the second break or the next number.
bool is_beside(Tokens plain, std::size_t from, int step, int breaks, Sense sense) {
  for (std::size_t i = from, words = 0; i < plain.size() && words < 8; i += step, ++words) {
    if (plain[i].is(sense)) return true;
    if (plain[i].is_digits() || plain[i].is("page.example") ||
        (plain[i].is(Symbol::comma) && --breaks < 0))
      break;
  }
  return false;
}

}  // namespace

std::vector<WorkedLine> find_lines(Tokens tokens, bool expects_step) {
  if (std::ranges::none_of(tokens, could_be_arithmetic) || is_signed_list(tokens)) return {};
  std::vector<Token> plain = plain_arithmetic(with_operators_in_place(tokens, expects_step));
  join_thousands(plain);
  drop_outer_brackets(plain);
  if (is_number_list(plain)) return {};

  std::vector<WorkedLine> lines;
  const bool in_sentence = has(plain, Symbol::word);
  for (const Stretch& stretch : find_stretches(plain)) {
    const Tokens line = without_tail(without_lead_in(stretch), stretch.before_talk);
    if (count_operations(line) == 0 || std::ranges::none_of(line, is_number)) continue;
    const auto start = static_cast<std::size_t>(line.data() - plain.data());
    const std::size_t end = start + line.size();
    lines.push_back({{line.begin(), line.end()},
                     in_sentence,
                     token_at(plain, end).text == "!",
                     is_beside(plain, start - 1, -1, 4, "page.final"),
                     token_at(plain, start - 1).is("page.denial") ||
                         is_beside(plain, end, 1, 1, "page.retraction")});
  }
  for (WorkedLine& line : lines) drop_bullet(line.tokens);
  return lines;
}

Working working_in(std::span<const WorkedLine> all_lines, const Situation& situation) {
  auto [counted, others] = choose_attempt(all_lines, situation);
  const std::vector<Line> lines = tokens_of(counted);
  Working working{{parse_attempt(lines, situation.steps), std::move(others)},
                  counted[0].in_sentence};
  auto& [equations, flaw] = working.answer.attempt;
  if (lines.size() == 1 && !flaw) {
    note_joining(lines.front(), working);
    if (counted[0].is_exclaimed && equations[0].size() == 1 && needs_factorial(equations[0][0]))
      flaw = game::Flaw::factorial;
  }
  working.claims_24 = std::ranges::any_of(equations, [](const game::Equation& sides) {
    return sides.size() > 1 && std::ranges::any_of(sides, [](const game::Formula& side) {
             return side.is_number() && side.number == game::usual_target;
           });
  });
  working.is_final = counted[0].is_final && all_lines.size() > counted.size();
  working.looks_like_figures = are_figures(lines, working);
  return working;
}

std::optional<Working> read_working(Tokens tokens, const Situation& situation, bool expects_step) {
  const auto lines = find_lines(tokens, expects_step);
  return lines.empty() ? std::nullopt : std::optional(working_in(lines, situation));
}

bool is_answer(const Working& working, const Situation& situation) {
  const game::Attempt& attempt = working.answer.attempt;
  const std::size_t count = working.joined_numbers;
  if (count == 0) return true;
  for (const auto* hand : {&situation.open_hand, &situation.recent_hand}) {
    if (*hand && game::uses_exactly(attempt, **hand)) return true;
  }
  if (working.joined_by_punctuation) return false;

  const game::Equation& sides = attempt.equations.front();
  const auto value = game::value_of(sides.front());
  if (count == cards_in_hand) {
    return value == game::usual_target || (sides.size() > 1 && game::value_of(sides[1]) == value);
  }
  // "10-12 works for me".
  return !working.in_sentence || sides.size() > 1 || value == game::usual_target;
}

}  // namespace bot24::reading
