#include "bot/reading/recognisers/other_maths.hpp"

#include "bot/game/judge/judge.hpp"
#include "bot/game/judge/replay.hpp"
#include "bot/reading/parts/parts.hpp"
#include "bot/reading/recognisers/attempts.hpp"
#include "bot/reading/recognisers/number_lists.hpp"

namespace bot24::reading {
namespace {

/// As `foreign_words` weighs them.
constexpr int few_words = 6;
constexpr int largest_likely_card = 100;

/// By its name, or as in "make 24", but not "get 24 apples".
bool names_the_game(Tokens tokens) {
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].is("game.name")) return true;
    if (!tokens[i].is_24()) continue;
    const Token& next = token_at(tokens, i + 1);
    const bool counts =
        next.is_operator() || next.is("page.unit") || next.is("exponent") ||
        (next.unknown > 0 && !next.spaced && next.word == nullptr && !next.is("page.words"));
    const auto leads_to_it = [](const Token& token) {
      return token.is_any({"target.verb", "page.aim"});
    };
    const Token& before = token_at(tokens, i - 1);
    const bool only_links = before.is_any({"target.link", "ask.glue"}) || before.is_punctuation() ||
                            before.is(Symbol::open);
    if (!counts && (leads_to_it(before) || (only_links && leads_to_it(token_at(tokens, i - 2)))))
      return true;
  }
  return false;
}

/// Whether it could be a miss at a hand that the bot was not told. In a long text it must have four
/// numbers.
bool could_be_a_try(const game::Attempt& attempt, std::ptrdiff_t words) {
  const bool is_beyond_limits = attempt.flaw == game::Flaw::too_deep ||
                                attempt.flaw == game::Flaw::too_long ||
                                attempt.flaw == game::Flaw::too_large ||
                                (!attempt.flaw && !game::value_of(attempt.equations[0][0]));
  const auto numbers = game::numbers_in(attempt);
  const bool are_cards = numbers.size() <= cards_in_hand &&
                         std::ranges::all_of(numbers, [](const game::Fraction& number) {
                           return number.is_whole() && number.numerator() <= largest_likely_card;
                         });
  const bool is_in_one_piece = game::replay(attempt.equations, std::nullopt).results.size() == 1;
  if (words > few_words) return are_cards && numbers.size() == cards_in_hand && is_in_one_piece;
  return is_beyond_limits || are_cards;
}

bool is_other_maths(const Context& context) {
  const Situation& situation = context.situation;
  const int foreign = foreign_words(context.typed);
  const game::StatedRules& rules = context.demands.rules;
  const bool is_exercise =
      std::ranges::any_of(context.demands.sums,
                          [](const OpenSum& sum) { return count_digits(sum.tokens) > 2; }) ||
      ((rules.subset || rules.nearest) && count_digits(context.typed) > cards_in_hand);
  if (is_exercise && foreign <= few_words) return false;
  const std::vector<Token> page = questions_and_answers(context.typed, true);
  const auto lines = find_lines(page);
  const auto working = lines.empty() ? std::nullopt : std::optional(working_in(lines, situation));
  for (const auto* hand : {&situation.open_hand, &situation.remembered_hand}) {
    if (!working || !*hand) continue;
    const bool may_be_step =
        foreign <= few_words && lines.size() < cards_in_hand &&
        (lines.size() == 1 || game::count_used(working->answer.attempt, **hand) > 1);
    if (may_be_step || game::uses_exactly(working->answer.attempt, **hand)) return false;
  }
  const auto makes_24 = [](const WorkedLine& line) { return reaches(line, game::usual_target); };
  if (std::ranges::any_of(lines,
                          [&](const auto& line) { return is_whole(line) && makes_24(line); }))
    return false;

  const auto numbers = std::ranges::count_if(
      page, [](const Token& token) { return token.is_number() && !token.doubtful; });
  const bool lists_hand = lists_a_hand(page);
  if (has(page, "page.other_maths") && numbers > (foreign > 2 ? 0 : 1))
    return !lists_hand || !std::ranges::any_of(page, [&](const Token& token) {
      return token.is_24() && token.spaced && !beside(page, token, -1).is(Symbol::comma);
    });
  const bool is_short_answer =
      std::ranges::any_of(lines, makes_24) && (foreign <= few_words || lines.size() > 2);
  const bool answers_page =
      situation.has_page && foreign <= few_words && std::ranges::any_of(page, &Token::label);
  if (lists_hand || is_short_answer || answers_page || situation.open_hand || numbers < 2)
    return false;
  // A date is no sum.
  if (!working || !is_answer(*working, situation) || (foreign == 0 && working->joined_numbers == 3))
    return foreign > few_words;
  return !could_be_a_try(working->answer.attempt,
                         std::ranges::count(page, Symbol::word, &Token::symbol));
}

}  // namespace

std::optional<Candidate> recognise_other_maths(const Context& context) {
  const auto& command = context.command;
  const auto is_listed = [](const Token& token) {
    return token.is_number() || token.is_punctuation();
  };
  if ((command && (command->slashed || command->name == "name")) ||
      std::ranges::all_of(context.typed, is_listed) || names_the_game(context.typed) ||
      !is_other_maths(context))
    return std::nullopt;
  return Candidate{Help{.asked = false, .topic = "other_maths"}, Candidate::sure};
}

}  // namespace bot24::reading
