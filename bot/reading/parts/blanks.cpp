#include "bot/reading/parts/blanks.hpp"

namespace bot24::reading {
namespace {

constexpr std::size_t max_blank_tokens = 40;
/// Enough to see that a sum has too many numbers. It bounds the work at each place of a long text.
constexpr std::size_t max_frame_marks = 40;

/// How many tokens from there on make a blank.
std::size_t blank_size(Tokens tokens, std::size_t start) {
  std::size_t end = start;
  const Token& first = token_at(tokens, start);
  // `___` and `( )` are one blank each, and `○□` is two.
  const auto goes_on = [&](const Token& token) {
    return token.is("ask.blank") && token.cue == first.cue && token.word == first.word;
  };
  while (end < start + max_blank_tokens && goes_on(token_at(tokens, end))) ++end;
  const Token& next = token_at(tokens, end);
  const Token& before = token_at(tokens, start - 1);
  const bool is_question_mark = first.text == "?" && !first.spaced && !before.is_operator() &&
                                !before.is(Symbol::open) && (next.spaced || !next.starts_term());
  return is_question_mark ? 0 : end - start;
}

/// Zero for a word, or for what is no sign of a frame.
char frame_sign(const Token& token) {
  if (token.word != nullptr && token.text != "x") return 0;
  switch (token.symbol) {
    case Symbol::plus: return '+';
    case Symbol::minus: return '-';
    case Symbol::times: return '*';
    case Symbol::divide: return '/';
    default: return 0;
  }
}

/// The longest sum that starts there. It has no tokens if there is none.
OpenSum sum_at(Tokens tokens, std::size_t start, bool spaces_are_blanks) {
  OpenSum sum;
  // The ① before a sum is its label.
  if (tokens[start].pictured) return sum;
  std::string frame;
  int depth = 0;
  for (std::size_t i = start; i < tokens.size() && frame.size() < max_frame_marks;) {
    const Token& token = tokens[i];
    const std::size_t blank = blank_size(tokens, i);
    std::size_t size = std::max<std::size_t>(blank, 1);
    char mark = 0;
    if (frame.empty() || frame.find_last_of("#_)") != frame.size() - 1) {
      if (token.is_digits() || (token.is_number() && token.form == Form::card && blank == 0 &&
                                !frame.empty() && !token.doubtful))
        mark = '#';
      if (token.is(Symbol::open)) mark = '(';
      if (blank > 0) mark = token.text == "_" && blank == 1 && !token.spaced ? 0 : '_';
    } else if (blank > 0) {
      mark = '?';
    } else if (token.is(Symbol::close) && depth > 0) {
      // `(1)` is a label.
      mark = frame.ends_with("(#") ? 0 : ')';
    } else if (spaces_are_blanks && token.starts_term()) {
      mark = '?';
      size = 0;
    } else {
      mark = frame_sign(token);
    }
    if (mark == 0) break;
    frame += mark;
    i += size;
    depth += (mark == '(') - (mark == ')');
    if (depth == 0 && (mark == '#' || mark == '_' || mark == ')'))
      sum = {tokens.subspan(start, i - start), frame};
  }
  return sum;
}

bool is_open(const OpenSum& sum, Tokens tokens, Filling filling) {
  const Token& next = beside(tokens, sum.tokens.back(), 1);
  const Token& before = beside(tokens, sum.tokens.front(), -1);
  const bool has_target = next.is(Symbol::equals) || before.is(Symbol::equals);
  // In `3 5 □ 7` the blank is a card.
  if (next.is_number() || (before.is_number() && !before.pictured) || sum.frame.size() < 3)
    return false;
  if (sum.frame.find_first_of("?_") == std::string::npos)
    return filling.brackets && !has(sum.tokens, Symbol::open) && count_digits(sum.tokens) > 2;
  const Token* blank = find(sum.tokens, "ask.blank");
  if (blank == nullptr) return has_target;
  // Without a target, `3_3_8_8` only has odd separators.
  return blank->text.size() > 1 || has_target || sum.is_partly_given();
}

}  // namespace

std::vector<OpenSum> find_open_sums(Tokens tokens, Filling filling) {
  std::vector<OpenSum> sums;
  if (!filling.signs && !filling.brackets && !has(tokens, "ask.blank")) return sums;
  for (std::size_t start = 0; start < tokens.size();) {
    OpenSum sum = sum_at(tokens, start, filling.signs);
    if (!sum.tokens.empty() && !is_open(sum, tokens, filling)) sum = sum_at(tokens, start, false);
    start += std::max<std::size_t>(sum.tokens.size(), 1);
    if (!sum.tokens.empty() && is_open(sum, tokens, filling)) sums.push_back(std::move(sum));
  }
  return sums;
}

Tokens find_blank_card(Tokens tokens) {
  const auto is_listed = [&](std::size_t place, std::ptrdiff_t step) {
    if (token_at(tokens, place).is(Symbol::comma)) place += static_cast<std::size_t>(step);
    const Token& number = token_at(tokens, place);
    return number.is_number() && !number.is_24() && number.form != Form::spelled;
  };
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const bool follows_comma = token_at(tokens, i - 1).is(Symbol::comma);
    const std::size_t size = follows_comma && tokens[i].text == "?" ? 1 : blank_size(tokens, i);
    if (size > 0 && (is_listed(i - 1, -1) || is_listed(i + size, 1)))
      return tokens.subspan(i, size);
  }
  return {};
}

}  // namespace bot24::reading
