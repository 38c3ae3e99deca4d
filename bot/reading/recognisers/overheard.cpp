#include "bot/reading/recognisers/overheard.hpp"

#include "bot/game/judge/judge.hpp"
#include "bot/game/judge/replay.hpp"
#include "bot/reading/parts/parts.hpp"
#include "bot/reading/recognisers/request.hpp"
#include "bot/reading/recognisers/talk.hpp"

namespace bot24::reading {
namespace {

namespace intent = game::intent;

constexpr std::size_t min_numbers_of_an_answer = 2;

bool is_call(const Token& token) { return token.is("game.call"); }

bool is_talk(const Token& token) {
  return token.is(Symbol::word) && (token.word == nullptr || token.is("talk.filler"));
}

bool has_whole_hand(Tokens tokens) {
  return std::ranges::any_of(find_number_lists(tokens).lists, [](const NumberList& list) {
    return list.numbers.size() == cards_in_hand ||
           (list.is_run() && !split_into_cards(list.numbers).empty());
  });
}

/// The game's Chinese name also means midnight, so what follows it must be plainly for the bot.
bool is_plain_call(Tokens rest, const Command& command) {
  if (std::ranges::all_of(rest, &Token::is_punctuation)) return true;
  const bool stands_apart = rest.front().spaced || rest.front().is_punctuation();
  if (std::ranges::none_of(rest, is_talk)) {
    const auto numbers = std::ranges::count_if(rest, &Token::is_number);
    const bool has_units = std::ranges::any_of(trimmed(rest), [](const Token& token) {
      return token.is(Symbol::word) || token.is(Symbol::colon);
    });
    const bool is_remark = command.name == "stuck" || command.name == "no_spoilers";
    if (!command.name.empty() && !is_remark) return true;
    return (numbers > 1 && !has_units) ||
           (has_whole_hand(rest) && (stands_apart || rest.front().is_number()));
  }
  if (command.takes_any_text() || command.name == "subscribe")
    return stands_apart || token_at(command.after, 0).spaced;
  const bool opens_with_hand = rest.front().is_number() || rest.data() == command.word;
  return (stands_apart || opens_with_hand) && has_whole_hand(rest);
}

/// Whether it needs a digit more often than the hand has it, as `12/24` does on 1 2 3 4.
bool has_spare_digits(const game::Attempt& attempt, const game::Hand& hand) {
  std::string typed;
  for (const auto& number : game::numbers_in(attempt)) typed += number.text();
  std::string dealt;
  for (const int card : hand) dealt += std::to_string(card);
  std::ranges::sort(typed);
  std::ranges::sort(dealt);
  return !std::ranges::includes(dealt, typed);
}

/// Such as the 10086 with which people agree.
bool has_huge_number(const game::Attempt& attempt) {
  return std::ranges::any_of(game::numbers_in(attempt), [](const game::Fraction& number) {
    return number.is_whole() && number.numerator() > solver::max_number;
  });
}

/// `is_labelled`: its sender calls it an answer.
bool answers_round(const Working& working, bool is_labelled, const game::Hand& hand) {
  const game::Attempt& attempt = working.answer.attempt;
  const std::size_t used = game::count_used(attempt, hand);
  if (is_labelled && (working.claims_24 || (used > 0 && !working.looks_like_figures))) return true;
  if (working.in_sentence && working.looks_like_figures) {
    return !working.joined_by_punctuation &&
           std::holds_alternative<game::Right>(game::judge(attempt, {hand}));
  }
  // A date or a score has numbers of its own.
  const bool is_figure =
      working.joined_numbers > used || working.joined_by_punctuation ||
      (working.joined_numbers > 0 ? has_spare_digits(attempt, hand) : working.looks_like_figures) ||
      has_huge_number(attempt);
  // "3*8 is 24, but the rest?" only thinks aloud.
  const bool is_claim =
      working.claims_24 && game::numbers_in(attempt).size() > min_numbers_of_an_answer;
  if (!is_figure && (!working.in_sentence || is_claim)) return used >= min_numbers_of_an_answer;

  // Here joined digits do not count as cards.
  const std::size_t unused = game::replay(attempt.equations, hand).unused.size();
  const bool is_long_formula = !is_figure && !attempt.flaw && attempt.equations.size() == 1;
  const bool uses_enough =
      unused <= (is_long_formula ? 1U : 0U) || game::uses_exactly(attempt, hand);
  // "We won 2-1 and 4-3" has all of 1 2 3 4, but not in one expression.
  return uses_enough && !std::holds_alternative<game::Unfinished>(game::judge(attempt, {hand}));
}

bool answers_something(const Working& working, bool is_labelled, const Situation& situation) {
  for (const auto* hand : {&situation.open_hand, &situation.recent_hand}) {
    if (*hand && answers_round(working, is_labelled, **hand)) return true;
  }
  return is_answer(working, situation) &&
         std::ranges::any_of(situation.daily_hands, [&](const game::Hand& hand) {
           return game::uses_exactly(working.answer.attempt, hand);
         });
}

}  // namespace

std::optional<intent::Answer> answer_to_a_hand(Tokens tokens, const Situation& situation) {
  if (!situation.open_hand && !situation.recent_hand && situation.daily_hands.empty())
    return std::nullopt;
  auto working = read_working(questions_and_answers(tokens, true), situation);
  const bool is_labelled =
      working &&
      (working->is_final ||
       has({tokens.begin(), std::ranges::find_if(tokens, &Token::is_digits)}, "command.answer"));
  if (!working || !answers_something(*working, is_labelled, situation)) return std::nullopt;
  return std::move(working->answer);
}

std::optional<Candidate> overhear_hand(const Context& context) {
  return is_plain_hand(context.typed) ? recognise_numbers(context) : std::nullopt;
}

std::optional<Candidate> overhear_command(const Context& context) {
  const auto& command = context.command;
  const Situation& situation = context.situation;
  if (!command || command->slashed) return std::nullopt;
  const Token& word = *command->word;
  const bool is_alone = &word == context.tokens.data() && trimmed(command->after).empty();
  const bool needs_no_call =
      (command->name == "stop" && is_call(token_at(command->after, 0))) ||
      ((situation.open_hand || situation.recent_hand) && word.is("game.in_round")) ||
      (situation.has_just_played && word.is("game.after_round"));
  const bool is_heard = is_call(context.tokens.front())
                            ? is_plain_call(context.tokens.subspan(1), *command)
                            : is_alone && needs_no_call;
  auto meaning = is_heard ? context.read_command(*command, context) : std::nullopt;
  return meaning ? std::optional(Candidate{std::move(*meaning), Candidate::sure}) : std::nullopt;
}

std::optional<Candidate> overhear_answer(const Context& context) {
  Tokens tokens = context.tokens;
  const bool is_slashed = token_at(tokens, 0).text == "/";
  // It is another bot's command.
  if (is_slashed && token_at(tokens, 1).is(Symbol::word)) return std::nullopt;
  if (is_slashed || token_at(tokens, 0).is("command.check")) tokens = tokens.subspan(1);
  auto answer = answer_to_a_hand(tokens, context.situation);
  return answer ? std::optional(Candidate{std::move(*answer), Candidate::sure}) : std::nullopt;
}

/// Only in full, and after a `/` or the game's name: `/why`.
std::optional<Candidate> overhear_follow_up(const Context& context) {
  const Token& first = token_at(context.typed, 0);
  const Token& second = token_at(context.typed, 1);
  const bool is_called =
      first.text == "/" || (is_call(first) && (second.spaced || second.is_punctuation()));
  if (!is_called || std::ranges::any_of(context.typed.subspan(1), &Token::unknown))
    return std::nullopt;
  auto talk = recognise_talk(context);
  auto* follow_up = talk ? std::get_if<FollowUp>(&talk->meaning) : nullptr;
  if (follow_up == nullptr) return std::nullopt;
  follow_up->is_overheard = true;
  return talk;
}

}  // namespace bot24::reading
