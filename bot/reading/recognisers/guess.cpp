#include "bot/reading/recognisers/guess.hpp"

namespace bot24::reading {

std::optional<game::intent::Guess> guess_in(Tokens tokens) {
  // Four digits are a hand.
  constexpr int largest_guess = 999;
  if (count_digits(tokens) > 1 || has_any(tokens, {"ask.instead", "target.verb"}) ||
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
  return game::intent::Guess{number->whole()};
}

std::optional<Candidate> recognise_guess(const Context& context) {
  if (!context.situation.may_have_hint || context.situation.group || context.command)
    return std::nullopt;
  const auto guess = guess_in(context.typed);
  return guess ? std::optional(Candidate{*guess, Candidate::sure}) : std::nullopt;
}

}  // namespace bot24::reading
