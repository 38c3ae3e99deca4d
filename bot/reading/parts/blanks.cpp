#include "bot/reading/parts/blanks.hpp"

namespace bot24::reading {

Blanks find_blanks(Tokens tokens) {
  const auto at = [&](std::size_t index) -> const Token& { return token_at(tokens, index); };
  Blanks blanks;
  bool has_target = false;
  for (std::size_t start = 0, end = 0; start < tokens.size(); start = ++end) {
    while (at(end).is("ask.blank")) ++end;
    const bool is_question_mark =
        at(start).text == "?" && !at(start).spaced && (at(end).spaced || !at(end).is_digits());
    if (end == start || is_question_mark) continue;
    const bool is_sign =
        at(start - 1).ends_term() && at(end).starts_term() && at(end).form < Form::card;
    const bool is_number =
        at(start).text != "_" && ((at(start - 1).is_operator() && at(start - 2).ends_term()) ||
                                  (at(end).is_operator() && at(end + 1).starts_term()));
    if (!is_sign && !is_number) continue;
    blanks.gaps.push_back(tokens.subspan(start, end - start));
    const bool is_between_numbers = at(start - 1).is_digits() && at(end).is_digits() &&
                                    !at(start - 2).is_operator() && !at(end + 1).is_operator() &&
                                    (!at(end + 1).is(Symbol::close) || at(end + 1).is("ask.blank"));
    blanks.is_partly_filled = blanks.is_partly_filled || !is_between_numbers;
    has_target = at(end + 1).is(Symbol::equals);
  }
  // Without a target, `3_3_8_8` only has odd separators.
  const bool is_drawn = !blanks.gaps.empty() && blanks.gaps[0][0].text.size() > 1;
  return is_drawn || has_target || blanks.is_partly_filled ? blanks : Blanks{};
}

}  // namespace bot24::reading
