#include "bot/commands/help.hpp"

#include "bot/wording/methods.hpp"
#include "bot/wording/notation.hpp"

namespace bot24::commands {
namespace {

Reply say_help(const ReplyWriter& writer, const std::vector<std::string>& lines) {
  return writer.reply(Kind::help, lines, {writer.suggest("play"), writer.suggest("daily")});
}

Reply point_to_help(const ReplyWriter& writer, std::string_view key) {
  Reply reply = say_help(writer, {writer.say(key, {{"slash", writer.slash()}})});
  reply.suggestions.push_back(writer.suggest("help"));
  return reply;
}

/// The first page of help says how to start, and leads to these.
constexpr std::array help_pages{"homework", "children", "friends", "more"};

Reply help_on(const ReplyWriter& writer, std::string_view topic, game::Reach reach) {
  const std::string key = std::string("help.").append(topic);
  if (topic == "greeting") return point_to_help(writer, key);
  if (topic == "tips") return say_help(writer, {wording::all_tips(writer)});
  if (topic != "all" && std::ranges::count(help_pages, topic) == 0)
    return say_help(writer, {writer.say(key)});
  const std::string slash = writer.is_strict() ? "" : writer.slash();
  const auto subscribe =
      reach == game::Reach::never ? "" : writer.say("help.subscribe", {{"slash", slash}});
  std::vector suggestions{writer.suggest("play")};
  for (const std::string page : help_pages) {
    if (page != topic)
      suggestions.push_back(writer.suggest("help", writer.word("ask.topic." + page)));
  }
  return writer.reply(
      Kind::help,
      {writer.say(key, {{"slash", slash}, {"subscribe", subscribe}}),
       writer.is_strict() ? writer.say("help.strict", {{"slash", writer.slash()}}) : ""},
      std::move(suggestions));
}

Reply not_understood(const ReplyWriter& writer, const game::Scene& scene) {
  if (const auto& round = scene.state.round) {
    return writer.reply(
        Kind::help, {writer.say("help.round_open", {{"hand", wording::typed(round->puzzle)}})},
        {writer.suggest("hint"), writer.suggest("skip"), writer.suggest("help")}, round->puzzle);
  }
  // No two replies in a row are the same.
  const int misses = scene.memo.misses;
  if (misses == 0) return point_to_help(writer, "help.not_understood");
  return point_to_help(writer,
                       misses % 2 == 1 ? "help.not_understood_again" : "help.not_understood_still");
}

}  // namespace

std::optional<Reply> reply_without_move(const chat::Message& message,
                                        const reading::Meaning& meaning, const game::Scene& scene,
                                        const ReplyWriter& writer, game::Reach reach) {
  using chat::Event;
  if (message.strict && message.event != Event::text) return std::nullopt;
  const bool has_members = scene.venue.has_members;
  if (message.event == Event::arrived)
    return point_to_help(writer, has_members ? "help.welcome_group" : "help.welcome");
  if (message.event == Event::unreadable && !has_members && !message.silent_fallback)
    return point_to_help(writer, "help.unreadable");
  if (const auto* complaint = std::get_if<reading::Complaint>(&meaning)) {
    Reply reply = writer.reply(Kind::error, {writer.say(complaint->key, complaint->arguments)});
    for (const auto& text : complaint->suggestions)
      reply.suggestions.push_back({text, writer.slash() + text});
    return reply;
  }
  const auto* help = std::get_if<reading::Help>(&meaning);
  if (help == nullptr || (message.silent_fallback && (!help->asked || help->is_small_talk())))
    return std::nullopt;
  if (help->topic == "other_maths") return point_to_help(writer, "help.other_maths");
  return help->asked ? help_on(writer, help->topic, reach) : not_understood(writer, scene);
}

}  // namespace bot24::commands
