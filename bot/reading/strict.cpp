#include "bot/reading/strict.hpp"

#include "bot/game/judge/judge.hpp"
#include "bot/reading/recognisers/hand.hpp"
#include "bot/reading/recognisers/overheard.hpp"

namespace bot24::reading {
namespace {

namespace intent = game::intent;

/// `/24 …`, or the game's name before a pause. The Chinese name also means midnight.
bool opens_with_call(Tokens tokens) {
  tokens = after_mentions(tokens);
  const bool slashed = token_at(tokens, 0).text == "/";
  const Token& name = token_at(tokens, slashed ? 1 : 0);
  const Token& next = token_at(tokens, slashed ? 2 : 1);
  if (slashed && name.is("game.name")) return true;
  const bool is_name = slashed ? name.is_24() : name.is("game.call");
  return is_name &&
         (next.spaced || next.is_punctuation() || (slashed && !next.member_of("command").empty()));
}

/// Whether the message itself has the numbers that it is about.
bool brings_numbers(const Meaning& meaning) {
  const auto* ask = intent_in<Ask>(meaning);
  return (ask != nullptr && !ask->exercises.empty()) ||
         intent_in<intent::Answer>(meaning) != nullptr ||
         intent_in<intent::MarkPage>(meaning) != nullptr;
}

/// A later step may have none of the hand's own numbers, as `26-2` after `21+5`.
bool could_be_next_step(const game::Attempt& attempt) {
  // Dates and phone numbers have a larger part.
  constexpr int largest_likely = 999;
  return std::ranges::all_of(game::numbers_in(attempt), [](const game::Fraction& number) {
    return number.numerator() <= largest_likely;
  });
}

bool is_about_a_hand(const intent::Answer& answer, Tokens tokens, Situation situation) {
  if (!situation.steps.empty() && !has_unknown_word(tokens) && could_be_next_step(answer.attempt)) {
    return true;
  }
  if (token_at(tokens, 0).text == "/") tokens = tokens.subspan(1);
  if (answer_to_a_hand(tokens, situation)) return true;
  situation.recent_hand = situation.remembered_hand;
  return answer_to_a_hand(tokens, situation).has_value();
}

/// A voice message's transcript ends in a full stop.
bool is_just_a_hand(Tokens tokens, const Context& context) {
  if (!tokens.empty() && (tokens.back().is(Symbol::stop) || tokens.back().is(Symbol::dot))) {
    tokens = tokens.first(tokens.size() - 1);
  }
  return is_plain_hand(tokens) && context.demands.rules == StatedRules{};
}

/// As in "make 24", which is what people call the game too.
bool aims_at_24(Tokens tokens) {
  return std::ranges::adjacent_find(tokens, [](const Token& word, const Token& number) {
           return word.is(Symbol::word) && number.is_24();
         }) != tokens.end();
}

/// With other words around it, "my points" or "is it over?" is more likely said to the host.
bool is_bare(const Command& command, Tokens tokens) {
  if (command.name == "name") {
    return command.word - tokens.data() <= 1 &&
           std::ranges::count_if(command.after, &Token::spaced) == 1;
  }
  return !has_unknown_word(tokens) && !has(tokens, "talk.filler");
}

/// Whether it asks for something that only a hand explains: a hint, the working, another one.
bool follows_up(const Meaning& meaning) {
  const auto* play = intent_in<intent::Play>(meaning);
  const auto* ask = intent_in<Ask>(meaning);
  return std::holds_alternative<FollowUp>(meaning) || (play != nullptr && play->instead) ||
         (ask != nullptr && ask->wants != Ask::Wants::solutions) ||
         intent_in<intent::Skip>(meaning) != nullptr || intent_in<intent::Next>(meaning) != nullptr;
}

}  // namespace

bool is_for_the_game(const Meaning& meaning, const Context& context) {
  const Tokens tokens = context.tokens;
  const auto& command = context.command;
  if (opens_with_call(tokens) || is_just_a_hand(tokens, context)) return true;

  const auto* wanted = std::get_if<game::Intent>(&meaning);
  const bool is_in_full =
      !has_unknown_word(tokens) || std::ranges::none_of(tokens, &Token::unknown);
  const bool is_command = command && !command->name.empty();
  const bool is_bare_command = is_command && is_bare(*command, tokens);
  if (has(tokens, "game.name")) {
    // "Let's play the 24 game", but not "does it start at midnight?"
    const bool is_object = is_command && is_in_full && has(command->after, "game.name");
    const bool is_alone = std::ranges::count(tokens, false, &Token::is_punctuation) == 1;
    if (brings_numbers(meaning) || is_bare_command || is_object || is_alone) return true;
  }
  const auto* ask = std::get_if<Ask>(wanted);
  const bool solves_one =
      ask != nullptr && ask->wants == Ask::Wants::solutions && ask->exercises.size() == 1;
  if (solves_one && is_in_full && aims_at_24(tokens)) return true;

  const Situation& situation = context.situation;
  const auto* answer = std::get_if<intent::Answer>(wanted);
  if (answer != nullptr && is_about_a_hand(*answer, tokens, situation)) return true;
  const auto* help = std::get_if<Help>(&meaning);
  const bool is_request =
      wanted != nullptr || (help != nullptr && is_command && help->topic == command->name);
  return (situation.open_hand || situation.remembered_hand) &&
         ((is_request && is_bare_command) || (is_in_full && follows_up(meaning)));
}

}  // namespace bot24::reading
