#include "bot/chat/reading/command.hpp"

#include <fmt/format.h>

#include "bot/chat/reading/folding.hpp"
#include "bot/chat/reading/number_lists.hpp"
#include "bot/chat/reading/request.hpp"
#include "bot/chat/reading/schedule.hpp"
#include "bot/chat/reading/settings.hpp"
#include "bot/chat/text.hpp"

namespace bot24::chat::reading {
namespace {

namespace intent = game::intent;

bool is_option(const Token& token) {
  return level_of(token) || token.is("option.week") || token.is("option.confirm");
}

/// A leading 24 is a card when the message has exactly four numbers.
bool opens_with_name(Tokens tokens) {
  if (!tokens.front().is_24()) return false;
  if (tokens.front().is("game.name")) return true;
  const Token& next = token_at(tokens, 1);
  if (next.is(Symbol::equals) || next.is_operator() || next.is(Symbol::open)) return false;
  const auto lists = find_number_lists(tokens).lists;
  return !lists.empty() && lists.front().numbers.size() != cards_in_hand;
}

/// `/set_title` and `/24h` only begin like the bot's commands.
bool runs_on(const Token& word, const Token& next) {
  if (next.spaced || word.is("command.name")) return false;
  const bool is_unknown = next.is(Symbol::word) && next.word == nullptr;
  return next.text == "_" || next.is("time.hour") ||
         (is_unknown && !is_alphabetic(first_character(next.text).code));
}

Complaint unexpected(const Command& command, Tokens tokens, const Context& context) {
  const std::string& word = context.word(fmt::format("command.{}", command.name));
  return {"complaint.unexpected", {{"command", word}, {"text", context.quote(tokens)}}, {word}};
}

bool has_sense(const Command& command, std::string_view sense) {
  const auto has = [&](const Token& token) { return token.is(sense); };
  return std::ranges::any_of(command.before, has) || std::ranges::any_of(command.after, has);
}

/// The commands that take no more than an option.
std::optional<Meaning> simple_meaning(const Command& command) {
  const std::string_view name = command.name;
  if (command.is_remark()) return intent::Hint{};
  if (name == "next") return intent::Next{};
  if (name == "impossible") return intent::Impossible{};
  if (name == "skip" || name == "answer") return intent::Skip{.asks_for_answer = name == "answer"};
  if (name == "stop") return intent::Stop{};
  if (name == "top") return intent::Top{.this_week = has_sense(command, "option.week")};
  if (name == "stats") return intent::Stats{};
  if (name == "daily") return intent::Daily{};
  if (name == "unsubscribe") return intent::Unsubscribe{};
  if (name == "room") return intent::Room{};
  if (name == "forget") return intent::Forget{.confirmed = has_sense(command, "option.confirm")};
  if (name == "help") return Help{};
  return std::nullopt;
}

/// What follows a simple command and does not belong to it.
Tokens leftovers(const Command& command) {
  const auto belongs = [&](const Token& token) {
    const bool is_scope = token.is("option.week") || token.is("option.all") || token.is_number();
    if (command.name == "top" && is_scope) return !token.is_number() || command.after.size() == 1;
    if (command.name == "forget") return is_padding(token) || token.is("option.confirm");
    if (command.is_remark() && (token.is("command.hint") || token.is("command.answer")))
      return true;
    if (command.name == "unsubscribe" && token.is("command.daily")) return true;
    return is_padding(token) || token.is_24() || token.doubtful || token.is("talk.round") ||
           token.member_of("command") == command.name;
  };
  return {std::ranges::find_if_not(command.after, belongs), command.after.end()};
}

std::optional<Meaning> read_own_hand(intent::Play play, Tokens tokens, const Context& context) {
  HandReading hand =
      read_hand(tokens, {.command = "command.play", .commanded = true, .four_only = true}, context);
  if (auto* complaint = std::get_if<Complaint>(&hand)) return std::move(*complaint);
  if (auto* puzzle = std::get_if<game::Puzzle>(&hand)) play.own_hand = std::move(*puzzle);
  return play;
}

std::optional<Meaning> read_play(const Command& command, const Context& context) {
  intent::Play play{.find_all = has_sense(command, "option.all")};
  for (const Token& token : command.before) {
    if (const auto level = level_of(token)) play.level = level;
  }
  std::vector<const Token*> numbers;
  for (const Token& token : command.after) {
    if (const auto level = level_of(token)) {
      play.level = level;
    } else if (token.is_number()) {
      numbers.push_back(&token);
    } else if (token.is(Symbol::word) && !is_padding(token) && !token.is("option.all") &&
               !token.is("talk.round") && !token.is("command.play") &&
               token.member_of("hand").empty()) {
      if (!command.slashed && std::ranges::count_if(command.after, &Token::is_number) > 1) {
        return std::nullopt;
      }
      const Tokens rest(&token, &command.after.back() + 1);
      return Complaint{
          "complaint.play",
          {{"text", context.quote(rest)}},
          {context.word("command.play"),
           fmt::format("{} {} 5", context.word("command.play"), context.word("level.hard"))}};
    }
  }
  if (numbers.size() < cards_in_hand) {
    std::erase_if(numbers, [](const Token* token) { return token->doubtful || token->is_24(); });
  }
  if (numbers.empty()) return play;
  const Token& count = *numbers.front();
  if (numbers.size() > 1 || (count.form == Form::digits && count.text.size() >= cards_in_hand)) {
    return read_own_hand(play, command.after, context);
  }
  const bool is_negative = (&count - 1)->is(Symbol::minus);
  if (is_negative || !count.is_whole() || count.whole() < 1 ||
      count.whole() > intent::max_match_rounds) {
    return Complaint{"complaint.rounds", {{"max", std::to_string(intent::max_match_rounds)}}};
  }
  play.rounds = count.whole();
  return play;
}

Meaning read_name(const Command& command, const Context& context) {
  const Token* last = command.word;
  for (const Token& token : command.after) {
    const bool is_handle = token.is(Symbol::mention) && command.slashed;
    if (token.spaced || !(token.is_punctuation() || is_handle)) break;
    last = &token;
  }
  std::string name = tidy_name(context.text_after(*last));
  if (name.empty()) return Complaint{"complaint.no_name"};
  return intent::Name{std::move(name)};
}

std::optional<Meaning> read_solve(const Command& command, const Context& context) {
  const bool is_alone = trimmed(command.after).empty();
  if (is_alone && (command.name.empty() || has_sense(command, "game.name"))) {
    const bool is_only_number = command.name.empty() && !command.word->is("game.name");
    if (!is_only_number || command.slashed) return intent::Play{};
  }
  // The word stays, since it may also introduce a target.
  const Tokens tokens(command.name.empty() ? command.after.data() : command.word,
                      command.after.data() + command.after.size());
  const bool has_sentence = std::ranges::any_of(command.after, [](const Token& token) {
    return token.is(Symbol::word) && token.word == nullptr;
  });
  const HandRequest request{.commanded = command.slashed || !has_sentence};
  if (auto meaning = read_request(tokens, request, context)) return meaning;
  if (command.name.empty() || !(is_alone || command.slashed)) return std::nullopt;
  if (command.name == "check") return Complaint{"complaint.no_answer"};
  return Complaint{
      "complaint.no_hand", {}, {fmt::format("{} 3 3 8 8", context.word("command.solve"))}};
}

}  // namespace

std::optional<Command> find_command(Tokens tokens) {
  while (!tokens.empty() && (tokens[0].is(Symbol::mention) || tokens[0].is(Symbol::line_break))) {
    tokens = tokens.subspan(1);
  }
  const bool slashed = token_at(tokens, 0).text == "/" && !token_at(tokens, 1).spaced;
  if (slashed) tokens = tokens.subspan(1);
  if (tokens.empty() || (slashed && runs_on(tokens[0], token_at(tokens, 1)))) return std::nullopt;

  const bool named = opens_with_name(tokens);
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

std::optional<Meaning> read_command(const Command& command, const Context& context) {
  // In a group a hint costs everyone points, so a sigh does not ask for one.
  if (command.name == "stuck" && context.situation.group) return std::nullopt;
  const std::string_view name = command.name;
  if (name.empty() || name == "solve" || name == "check") return read_solve(command, context);
  if (name == "hint" || name == "steps") {
    const HandRequest request{name == "hint" ? "command.hint" : "command.steps", true};
    return read_request(command.after, request, context);
  }
  if (name == "play") return read_play(command, context);
  if (name == "subscribe") return read_subscription(command.after, context);
  if (name == "set") return read_settings(command.after, context);
  if (name == "name") return read_name(command, context);
  if (name == "next" && std::ranges::any_of(command.after, is_option)) {
    return read_play(command, context);
  }

  const Tokens extra = leftovers(command);
  if (extra.empty()) return simple_meaning(command);
  if (!command.slashed) return std::nullopt;
  if (name == "help") return Help{};
  if (name == "answer") {
    if (auto meaning = read_request(extra, {.commanded = true}, context)) return meaning;
  }
  return unexpected(command, extra, context);
}

}  // namespace bot24::chat::reading
