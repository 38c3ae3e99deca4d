#include "bot/reading/conversation.hpp"

#include "bot/wording/notation.hpp"

namespace bot24::reading {
namespace {

game::intent::Answer* answer_in(Reading& reading) {
  return std::get_if<game::intent::Answer>(std::get_if<game::Intent>(&reading.meaning));
}

bool asks_something(const Reading& reading) {
  const auto* help = std::get_if<Help>(&reading.meaning);
  if (help != nullptr) return help->asked;
  return std::holds_alternative<game::Intent>(reading.meaning) ||
         std::holds_alternative<FollowUp>(reading.meaning);
}

bool asks_for_solutions(const Reading& reading) {
  return std::holds_alternative<FollowUp>(reading.meaning) ||
         intent_in<game::intent::Solve>(reading.meaning) != nullptr ||
         intent_in<game::intent::SolveEach>(reading.meaning) != nullptr;
}

Situation situation_of(const Message& message, const game::ChatSettings& settings,
                       const game::HandsInPlay& hands) {
  Situation situation{.group = message.chat.group,
                      .addressed = message.addressed,
                      .listen = settings.listen,
                      .language = settings.language,
                      .fallback_language = message.language,
                      .has_just_played = hands.has_just_played && !hands.round,
                      .strict = message.strict && !message.is_for_this_bot};
  if (hands.round) situation.open_hand = hands.round->numbers;
  for (const auto& sheet : hands.daily) situation.daily_hands.push_back(sheet.hand);
  if (hands.old_daily) situation.daily_hands.push_back(*hands.old_daily);
  for (const auto& ended : hands.just_ended) {
    if (situation.recent_hand) {
      // Earlier hands are heard as a daily one is: only with exactly their numbers.
      situation.daily_hands.push_back(ended.puzzle.numbers);
    } else {
      situation.recent_hand = ended.puzzle.numbers;
    }
  }
  return situation;
}

std::vector<Suggestion> ways_to_begin(const ReplyWriter& writer) {
  return {writer.suggest("play"), writer.suggest("daily")};
}

Reply pointer_to_help(const ReplyWriter& writer, std::string_view key) {
  auto suggestions = ways_to_begin(writer);
  suggestions.push_back(writer.suggest("help"));
  return writer.reply(Kind::help, {writer.say(key, {{"slash", writer.slash()}})},
                      std::move(suggestions));
}

Reply full_help(const ReplyWriter& writer, game::Reach reach) {
  const std::string slash = writer.is_strict() ? "" : writer.slash();
  const auto subscribe =
      reach == game::Reach::never ? "" : writer.say("help.subscribe", {{"slash", slash}});
  return writer.reply(
      Kind::help,
      {writer.say("help.all", {{"slash", slash}, {"subscribe", subscribe}}),
       writer.is_strict() ? writer.say("help.strict", {{"slash", writer.slash()}}) : ""},
      ways_to_begin(writer));
}

Reply help_on(const ReplyWriter& writer, Help::Topic topic, game::Reach reach) {
  switch (topic) {
    case Help::Topic::tips:
      return writer.reply(Kind::help, {writer.say("help.tips")}, ways_to_begin(writer));
    case Help::Topic::cards:
      return writer.reply(Kind::help, {writer.say("help.cards")}, ways_to_begin(writer));
    case Help::Topic::greeting: return pointer_to_help(writer, "help.greeting");
    case Help::Topic::thanks:
      return writer.reply(Kind::help, {writer.say("help.thanks")}, ways_to_begin(writer));
    case Help::Topic::commands: break;
  }
  return full_help(writer, reach);
}

/// No two in a row are the same.
std::string_view key_for_miss(int earlier_misses) {
  if (earlier_misses == 0) return "help.not_understood";
  return earlier_misses % 2 == 1 ? "help.not_understood_again" : "help.not_understood_still";
}

/// For a message that was not understood while a round is open.
Reply remind(const ReplyWriter& writer, const game::Puzzle& puzzle) {
  return writer.reply(
      Kind::help, {writer.say("help.round_open", {{"hand", wording::typed(puzzle)}})},
      {writer.suggest("hint"), writer.suggest("skip"), writer.suggest("help")}, puzzle);
}

}  // namespace

Reply complain(const ReplyWriter& writer, const Complaint& complaint) {
  std::vector<Suggestion> suggestions;
  suggestions.reserve(complaint.suggestions.size());
  for (const auto& text : complaint.suggestions) {
    suggestions.push_back({text, writer.slash() + text});
  }
  return writer.reply(Kind::error, {writer.say(complaint.key, complaint.arguments)},
                      std::move(suggestions));
}

Reading read_message(const Reader& reader, const Message& message, const game::ChatState& state,
                     const game::HandsInPlay& hands, const RememberedHand* remembered) {
  if (message.event != Event::text) return {Silence{}};
  Situation situation = situation_of(message, state.settings, hands);
  const bool is_on_board = message.names_its_hand() && !message.chat.group;
  std::string steps = state.round ? state.round->steps_so_far : "";
  if (is_on_board) steps = message.board.steps;
  situation.has_steps = !steps.empty();
  situation.is_on_board = is_on_board;
  if (remembered != nullptr) {
    situation.remembered_hand = remembered->hand;
    situation.has_steps = remembered->has_steps;
  }
  const std::string* text = &message.text;
  auto reading = reader.read(*text, situation);
  for (const auto& cut : message.other_texts) {
    if (asks_something(reading)) break;
    auto other = reader.read(cut, situation);
    reading.needs_remembered_hand |= other.needs_remembered_hand;
    if (!asks_something(other)) continue;
    text = &cut;
    reading = std::move(other);
  }
  // Typed under its cards, a hand is a slip, and must not give them up.
  if (is_on_board && asks_for_solutions(reading))
    reading.meaning = Complaint{"complaint.no_calculation"};
  auto* answer = answer_in(reading);
  if (answer == nullptr) return reading;
  answer->text = *text;
  if (is_on_board) answer->earlier_steps = steps;
  if (!steps.empty()) {
    auto together = reader.read(steps + "\n" + *text, situation);
    if (auto* continued = answer_in(together)) answer->continued = std::move(continued->attempt);
  }
  return reading;
}

std::optional<Reply> reply_without_move(const Message& message, const Reading& reading,
                                        const game::HandsInPlay& hands, const ReplyWriter& writer,
                                        game::Reach reach) {
  if (message.strict && message.event != Event::text) return std::nullopt;
  if (message.event == Event::arrived) {
    return pointer_to_help(writer, message.chat.group ? "help.welcome_group" : "help.welcome");
  }
  if (message.event == Event::unreadable && !message.chat.group && !message.silent_fallback) {
    return pointer_to_help(writer, "help.unreadable");
  }
  if (const auto* complaint = std::get_if<Complaint>(&reading.meaning)) {
    return complain(writer, *complaint);
  }
  const auto* help = std::get_if<Help>(&reading.meaning);
  if (help == nullptr) return std::nullopt;
  if (message.silent_fallback && (!help->asked || help->is_small_talk())) return std::nullopt;
  if (help->asked) return help_on(writer, help->topic, reach);
  return hands.round ? remind(writer, *hands.round)
                     : pointer_to_help(writer, key_for_miss(help->earlier_misses));
}

}  // namespace bot24::reading
