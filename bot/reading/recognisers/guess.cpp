#include "bot/reading/recognisers/guess.hpp"

namespace bot24::reading {

std::optional<Candidate> recognise_guess(const Context& context) {
  // Four digits are a hand.
  constexpr int largest_guess = 999;
  const Tokens tokens = context.typed;
  if (!context.situation.may_have_hint || context.situation.group || context.command ||
      count_digits(tokens) > 1 || has_any(tokens, {"ask.instead", "target.verb"}) ||
      token_at(tokens, 0).text == "=")
    return std::nullopt;
  const auto is_number = [](const Token& token) { return token.is_whole() && !token.doubtful; };
  const auto number = std::ranges::find_if(tokens, is_number);
  const bool is_alone = std::ranges::all_of(tokens, [&](const Token& token) {
    const bool is_glue = token.is("ask.glue") && !token.is_any({"ask.ordinal", "ask.target"});
    return is_number(token) ? &token == &*number
                            : is_glue || is_padding(token) || token.is(Symbol::equals) ||
                                  token.is_any({"ask.guess", "ask.blank"});
  });
  if (number == tokens.end() || !is_alone || number->whole() > largest_guess || number->is_cheer())
    return std::nullopt;
  return Candidate{game::intent::Guess{number->whole()}, Candidate::sure};
}

}  // namespace bot24::reading
