#include "bot/reading/reader.hpp"

#include <array>

#include "bot/chat/message.hpp"
#include "bot/reading/command.hpp"
#include "bot/reading/folding.hpp"
#include "bot/reading/group.hpp"
#include "bot/reading/request.hpp"
#include "bot/reading/stated_rules.hpp"
#include "bot/reading/strict.hpp"
#include "bot/reading/talk.hpp"

namespace bot24::reading {
namespace {

/// Enough of an unreadable text to tell whether it opens with a command.
constexpr std::size_t opening_bytes = 64;

/// The command's language. Failing that, any other language outranks English, whose letters also
/// turn up in zones, names and formulas.
const Catalogue* language_of(Tokens tokens, const std::optional<Command>& command) {
  if (command && !command->name.empty() && (command->slashed || command->word->catalogue)) {
    return command->word->catalogue;
  }
  const Catalogue* language = nullptr;
  for (const Token& token : tokens) {
    if (token.catalogue != nullptr && (language == nullptr || token.catalogue > language)) {
      language = token.catalogue;
    }
  }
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

Meaning read_by_grammar(Tokens tokens, const std::optional<Command>& command,
                        const Context& context) {
  if (command) {
    if (auto meaning = context.read_command(*command, context)) return std::move(*meaning);
  }
  if (token_at(tokens, 0).text == "/") tokens = tokens.subspan(1);
  if (auto meaning = read_request(tokens, {.commanded = context.situation.expects_hands}, context))
    return std::move(*meaning);
  return Help{.asked = false};
}

bool takes_any_text(const std::optional<Command>& command) {
  return command && (command->name == "set" || command->name == "name");
}

/// Whether the grammar has left something that ordinary words may explain better.
bool is_open_to_talk(const Meaning& meaning, Tokens tokens, const std::optional<Command>& command) {
  if (const auto* help = std::get_if<Help>(&meaning)) return !help->asked;
  if (const auto* complaint = std::get_if<Complaint>(&meaning)) {
    constexpr std::array well_understood{"complaint.target_range", "complaint.two_readings",
                                         "complaint.cards_in_round", "complaint.own_stats",
                                         "complaint.worksheet"};
    // "Could you set her an easy one?" is about no setting.
    const bool is_settled =
        (takes_any_text(command) && (command->slashed || command->word == tokens.data())) ||
        std::ranges::count(well_understood, complaint->key) > 0;
    return std::ranges::count_if(tokens, &Token::is_digits) < 3 && !is_settled;
  }
  const auto* ask = intent_in<Ask>(meaning);
  return ask != nullptr && ask->wants == Ask::Wants::working && ask->exercises.empty() &&
         !(command && trimmed(command->after).empty());
}

/// A rule that nothing takes up must not pass unnoticed.
Meaning with_rules(Meaning meaning, const Context& context) {
  namespace intent = game::intent;
  const auto* wanted = std::get_if<game::Intent>(&meaning);
  if (context.rules == StatedRules{} || wanted == nullptr) return meaning;
  if (std::holds_alternative<intent::Play>(*wanted) ||
      std::holds_alternative<intent::Next>(*wanted)) {
    return Complaint{"complaint.rules_in_round",
                     {},
                     {context.word("command.play") + " " + context.word("level.easy")}};
  }
  const auto* ask = std::get_if<Ask>(wanted);
  if (ask != nullptr && ask->exercises.empty())
    return FollowUp{{.wants = ask->wants, .rules = context.rules}};
  return std::holds_alternative<intent::Skip>(*wanted) ? FollowUp{{.rules = context.rules}}
                                                       : meaning;
}

Meaning read_for_bot(Tokens tokens, Tokens phrases, const std::optional<Command>& command,
                     const Context& context) {
  Meaning meaning = read_by_grammar(tokens, command, context);
  auto talk = is_open_to_talk(meaning, tokens, command) ? read_talk(phrases, tokens, context)
                                                        : std::nullopt;
  if (!talk) return meaning;
  auto* follow_up = std::get_if<FollowUp>(&*talk);
  if (auto* complaint = std::get_if<Complaint>(&meaning); complaint != nullptr) {
    // A command's own complaint is more use than a guess that drops some of its words.
    const bool opens_with_command = command && command->word == tokens.data();
    const bool keeps_complaint =
        (command && command->slashed) || (opens_with_command && has_unknown_word(phrases));
    if (follow_up == nullptr && keeps_complaint) return meaning;
    if (follow_up != nullptr) follow_up->otherwise = std::move(*complaint);
  }
  return std::move(*talk);
}

/// Puts spaces for the words, so that all else keeps its place.
void blank_out(const std::vector<std::string_view>& words, std::string& folded) {
  for (const auto word : words)
    std::fill_n(folded.begin() + (word.data() - folded.data()), word.size(), ' ');
}

}  // namespace

Reader::Reader(const Catalogues& catalogues, CommandParser* read_command)
    : catalogues_(&catalogues),
      read_command_(read_command),
      lexicon_(std::make_shared<Lexicon>(catalogues, Lexicon::Part::grammar)),
      phrases_(std::make_shared<Lexicon>(catalogues, Lexicon::Part::phrases)) {}

Meaning Reader::read_answer(std::string_view text, std::span<const game::Step> steps) const {
  if (auto fault = find_fault(text)) return std::move(*fault);
  const std::string folded = fold(text);
  const std::vector<Token> tokens = tokenize(folded, *lexicon_);
  if (auto working = read_working(tokens, true, steps))
    return game::intent::Answer{std::move(working->attempt)};
  const bool has_numbers = std::ranges::any_of(tokens, &Token::is_digits);
  return Complaint{has_numbers ? "complaint.no_calculation" : "web.board.unread"};
}

Reading Reader::read(std::string_view text, const Situation& situation) const {
  auto fault = find_fault(text);
  if (fault) text = text.substr(0, opening_bytes);
  std::string folded = fold(text);
  std::vector<Token> tokens = tokenize(folded, *lexicon_);
  auto command = find_command(tokens);
  Context context{text,         folded,        situation,
                  *catalogues_, read_command_, language_of(tokens, command)};

  // A leading mention that the platform left in is someone else's.
  const bool is_slash_command = command && command->slashed && !tokens[0].is(Symbol::mention);
  const bool is_for_bot = !situation.group || situation.addressed || is_slash_command;
  const game::Listen listen = situation.group ? situation.listen : game::Listen::all;
  const bool is_muted = listen == game::Listen::off && !(command && command->name == "set");

  const bool has_words = folded.find_first_not_of("0123456789 ,") != std::string::npos;
  const bool is_call = token_at(tokens, 0).is("game.call");
  const bool is_slashed = token_at(tokens, 0).text == "/";
  std::vector<Token> phrases;
  if (has_words && (is_for_bot || is_call || is_slashed)) phrases = tokenize(folded, *phrases_);
  const RuleReading stated = takes_any_text(command) ? RuleReading{} : read_rules(phrases);
  if (!stated.words.empty()) {
    blank_out(stated.words, folded);
    context.rules = stated.rules;
    context.placed_rules = stated.placed;
    tokens = tokenize(folded, *lexicon_);
    command = find_command(tokens);
  }

  Reading reading;
  if (is_for_bot && !is_muted) {
    reading.meaning = fault ? std::move(*fault) : read_for_bot(tokens, phrases, command, context);
  } else if (is_slashed) {
    if (!is_muted && !fault) reading.meaning = overhear_slash(tokens, situation);
  } else if (listen == game::Listen::all && !fault) {
    reading.meaning = overhear(tokens, command, context);
  }
  const bool may_follow_up = is_slashed ? !is_muted : is_call && listen == game::Listen::all;
  if (may_follow_up && !fault && std::holds_alternative<Silence>(reading.meaning)) {
    reading.meaning = overhear_follow_up(phrases, tokens, context);
  }
  reading.meaning = with_rules(std::move(reading.meaning), context);
  // After an answer, "just multiplication" is only a remark.
  const auto* answer = intent_in<game::intent::Answer>(reading.meaning);
  if (!stated.unsupported.empty() && answer == nullptr &&
      !std::holds_alternative<Silence>(reading.meaning)) {
    reading.meaning =
        Complaint{"complaint.unknown_rule", {{"text", context.quote(stated.unsupported)}}};
  }
  if (situation.strict && !std::holds_alternative<Silence>(reading.meaning) &&
      !is_for_the_game(reading.meaning, tokens, phrases, command, context)) {
    return {};
  }
  if (context.spoken != nullptr) reading.language = context.spoken->language();
  return reading;
}

}  // namespace bot24::reading
