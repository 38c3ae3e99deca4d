#include "bot/reading/recognisers/command.hpp"

#include "bot/chat/text.hpp"
#include "bot/reading/recognisers/command_parsers.hpp"
#include "bot/reading/recognisers/request.hpp"
#include "bot/reading/tokens/folding.hpp"
#include "bot/wording/levels.hpp"

namespace bot24::reading {
namespace {

/// A leading 24 is a card when the message has exactly four numbers.
bool opens_with_name(Tokens tokens, bool slashed) {
  if (!tokens.front().is_24()) return false;
  if (tokens.front().is("game.name")) return true;
  const Token& next = token_at(tokens, 1);
  if (slashed && next.spaced && next.is(Symbol::open)) return true;
  if (next.is(Symbol::equals) || next.is_operator() || next.is(Symbol::open)) return false;
  const auto lists = find_number_lists(tokens).lists;
  return !lists.empty() && lists.front().numbers.size() != cards_in_hand;
}

/// `/set_title` and `/24h` only begin like the bot's commands.
bool runs_on(const Token& word, const Token& next) {
  if (next.spaced || word.is("command.name")) return false;
  const bool is_unknown = next.is(Symbol::word) && next.word == nullptr;
  return next.text == "_" || next.is("time.hour") ||
         (is_unknown && !is_alphabetic(chat::first_character(next.text).code));
}

}  // namespace

bool is_option(const Token& token) {
  return level_of(token) ||
         std::ranges::any_of(wording::period_keys,
                             [&](const auto& key) { return token.is_listed_at(key.first); }) ||
         names_earlier_week(token) || token.is("option.confirm");
}

std::optional<Command> find_command(Tokens tokens) {
  tokens = after_mentions(tokens);
  // Phones put a space after the slash.
  const Token& word = token_at(tokens, 1);
  const bool slashed = token_at(tokens, 0).text == "/" &&
                       (!word.spaced || !word.member_of("command").empty() || word.is("game.name"));
  if (slashed) tokens = tokens.subspan(1);
  if (tokens.empty() || (slashed && runs_on(tokens[0], token_at(tokens, 1)))) return std::nullopt;

  const bool named = opens_with_name(tokens, slashed);
  for (std::size_t i = named ? 1 : 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (const auto name = token.member_of("command"); !name.empty()) {
      return Command{name, &token, tokens.first(i), tokens.subspan(i + 1), slashed};
    }
    if (slashed && !named) return std::nullopt;
    if (is_padding(token) || token.doubtful || is_option(token)) continue;
    break;
  }
  // "hard", alone or after the game's name, deals a hand.
  if (const Tokens rest = trimmed(tokens); rest.size() == 1 && level_of(rest[0])) {
    return Command{"play", rest.data(), {}, rest, slashed};
  }
  if (!named) return std::nullopt;
  return Command{.word = tokens.data(), .after = tokens.subspan(1), .slashed = slashed};
}

std::optional<Candidate> recognise_command(const Context& context) {
  const auto& command = context.command;
  auto meaning = command ? context.read_command(*command, context) : std::nullopt;
  if (!meaning) return std::nullopt;
  Candidate::Fit fit = Candidate::sure;
  const auto* ask = intent_in<Ask>(*meaning);
  const bool is_first = command->word == context.tokens.data();
  if (const auto* complaint = std::get_if<Complaint>(&*meaning)) {
    fit = fit_of(*complaint, context.tokens);
    // A command's own complaint is more use than a guess that drops some of its words.
    const bool is_settled =
        command->slashed || (is_first && (command->name == "set" || command->name == "challenge" ||
                                          std::ranges::any_of(command->after, &Token::unknown)));
    if (is_settled && !has(context.tokens, "ask.ordinal") &&
        complaint->key != "complaint.name_or_sentence")
      fit = Candidate::good;
    if (complaint->key == "complaint.name_or_sentence") fit = Candidate::poor;
  } else if ((command->name == "steps" || command->name == "hint") && ask != nullptr &&
             ask->exercises.empty() && !trimmed(command->after).empty() && ask->hint_level == 1) {
    // "Steps for the second one" says more than its command.
    fit = Candidate::fair;
  }
  return Candidate{std::move(*meaning), fit};
}

}  // namespace bot24::reading
