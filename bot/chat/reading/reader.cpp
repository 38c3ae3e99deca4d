#include "bot/chat/reader.hpp"

#include "bot/chat/message.hpp"
#include "bot/chat/reading/command.hpp"
#include "bot/chat/reading/folding.hpp"
#include "bot/chat/reading/group.hpp"
#include "bot/chat/reading/request.hpp"

namespace bot24::chat {
namespace {

using namespace reading;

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
  if (text.size() > max_text_characters && count_characters(text) > max_text_characters) {
    return Complaint{"complaint.too_long", {{"max", std::to_string(max_text_characters)}}};
  }
  if (!is_valid_utf8(text)) return Complaint{"complaint.encoding"};
  return std::nullopt;
}

Meaning read_for_bot(Tokens tokens, const std::optional<Command>& command, const Context& context) {
  if (command) {
    if (auto meaning = read_command(*command, context)) return std::move(*meaning);
  }
  if (token_at(tokens, 0).text == "/") tokens = tokens.subspan(1);
  if (auto meaning = read_request(tokens, {}, context)) return std::move(*meaning);
  return Help{.asked = false};
}

}  // namespace

Reader::Reader(const Catalogues& catalogues)
    : catalogues_(&catalogues), lexicon_(std::make_shared<Lexicon>(catalogues)) {}

Reading Reader::read(std::string_view text, const Situation& situation) const {
  auto fault = find_fault(text);
  if (fault) text = text.substr(0, opening_bytes);
  const std::string folded = fold(text);
  const std::vector<Token> tokens = tokenize(folded, *lexicon_);
  const auto command = find_command(tokens);
  const Context context{text, folded, situation, *catalogues_, language_of(tokens, command)};

  // A leading mention that the platform left in is someone else's.
  const bool is_slash_command = command && command->slashed && !tokens[0].is(Symbol::mention);
  const bool is_for_bot = !situation.group || situation.addressed || is_slash_command;
  const game::Listen listen = situation.group ? situation.listen : game::Listen::all;
  const bool is_muted = listen == game::Listen::off && !(command && command->name == "set");

  Reading reading;
  if (is_for_bot && !is_muted) {
    reading.meaning = fault ? std::move(*fault) : read_for_bot(tokens, command, context);
  } else if (token_at(tokens, 0).text == "/") {
    if (!is_muted && !fault) reading.meaning = overhear_slash(tokens, situation);
  } else if (listen == game::Listen::all && !fault) {
    reading.meaning = overhear(tokens, command, context);
  }
  if (context.spoken != nullptr) reading.language = context.spoken->language();
  return reading;
}

}  // namespace bot24::chat
