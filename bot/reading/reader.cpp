#include "bot/reading/reader.hpp"

#include "bot/chat/message.hpp"
#include "bot/chat/tickets.hpp"
#include "bot/reading/choose.hpp"
#include "bot/reading/parts/parts.hpp"
#include "bot/reading/recognisers/command.hpp"
#include "bot/reading/recognisers/guess.hpp"
#include "bot/reading/recognisers/working.hpp"
#include "bot/reading/tokens/folding.hpp"

namespace bot24::reading {
namespace {

/// Enough of an unreadable text to tell whether it opens with a command.
constexpr std::size_t opening_bytes = 64;

/// The command's language. Failing that, any other language outranks English, whose letters also
/// turn up in zones, names and formulas.
const Catalogue* language_of(Tokens tokens, const std::optional<Command>& command) {
  if (command && !command->name.empty() && (command->slashed || command->word->catalogue))
    return command->word->catalogue;
  const Catalogue* language = nullptr;
  for (const Token& token : tokens) language = std::max(language, token.catalogue, std::less{});
  return language;
}

std::optional<Complaint> find_fault(std::string_view text) {
  if (text.size() > chat::max_text_characters &&
      chat::count_characters(text) > chat::max_text_characters) {
    return Complaint{"complaint.too_long", {{"max", std::to_string(chat::max_text_characters)}}};
  }
  if (!chat::is_valid_utf8(text)) return Complaint{"complaint.encoding"};
  return std::nullopt;
}

/// A ticket is for the game whatever stands around it: a share line, or a platform's `/start`.
Reading read_ticket(const chat::Ticket& ticket, const Context& context) {
  using Kind = chat::Ticket::Kind;
  if (ticket.kind == Kind::receipt)
    return {game::intent::Receipt{ticket.code},
            context.spoken != nullptr ? context.spoken->language() : ""};
  const auto series = ticket.kind == Kind::league ? game::Series::main : game::Series::kids;
  return {game::intent::Daily{.series = series, .league = ticket.code}};
}

}  // namespace

Reader::Reader(const Catalogues& catalogues, CommandParser* read_command)
    : catalogues_(&catalogues),
      read_command_(read_command),
      lexicon_(std::make_shared<Lexicon>(catalogues)) {}

Meaning Reader::read_answer(std::string_view text, std::span<const game::Step> steps) const {
  if (auto fault = find_fault(text)) return std::move(*fault);
  const std::string folded = fold(text);
  const auto tokens = questions_and_answers(tokenize(folded, *lexicon_), true);
  if (auto working = read_working(tokens, {.steps = {steps.begin(), steps.end()}}, true))
    return std::move(working->answer);
  if (const auto guess = guess_in(tokens)) return *guess;
  const bool has_numbers = std::ranges::any_of(tokens, &Token::is_digits);
  return Complaint{has_numbers ? "complaint.no_calculation" : "web.board.unread"};
}

Reading Reader::read(std::string_view text, const Situation& situation) const {
  auto fault = find_fault(text);
  if (fault) text = text.substr(0, opening_bytes);
  const std::string folded = fold(text);
  const std::vector<Token> tokens = tokenize(folded, *lexicon_);
  Context context{text, folded, situation, *catalogues_, read_command_};
  context.typed = context.tokens = tokens;
  context.command = find_command(tokens);
  context.spoken = language_of(tokens, context.command);

  const Heard heard = how_it_is_heard(context);
  if (const auto ticket = heard == Heard::not_at_all ? std::nullopt : chat::find_ticket(folded))
    return read_ticket(*ticket, context);
  const bool has_cues = std::ranges::any_of(
      tokens, [](const Token& token) { return !token.is_digits() && !token.is(Symbol::comma); });
  if (has_cues && heard > Heard::overheard) {
    context.demands = read_demands(tokens);
    if (!context.command || !context.command->takes_any_text()) {
      context.tokens = context.demands.rest;
      context.command = find_command(context.tokens);
    }
  }
  Reading reading{choose(context, heard, std::move(fault))};
  if (context.spoken != nullptr) reading.language = context.spoken->language();
  return reading;
}

}  // namespace bot24::reading
