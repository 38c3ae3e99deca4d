#include "bot/chat/wording/wording.hpp"

#include "bot/chat/wording/notation.hpp"
#include "bot/chat/wording/outcomes.hpp"

namespace bot24::chat {
namespace {

std::vector<Suggestion> ways_to_begin(const Speaker& speaker) {
  return {speaker.suggest("play"), speaker.suggest("daily")};
}

Reply pointer_to_help(const Speaker& speaker, std::string_view key) {
  auto suggestions = ways_to_begin(speaker);
  suggestions.push_back(speaker.suggest("help"));
  return speaker.reply(Kind::help, {speaker.say(key)}, std::move(suggestions));
}

}  // namespace

Reply wording::word(const Speaker& speaker, const outcome::Room& room) {
  Reply reply = speaker.reply(Kind::room, {speaker.say("room.made"), room.url});
  reply.url = room.url;
  return reply;
}

Reply wording::word(const Speaker& speaker, outcome::Notice notice) {
  using outcome::Notice;
  const auto refuse = [&](std::string_view key, std::vector<Suggestion> suggestions) {
    return speaker.reply(Kind::error, {speaker.say(key)}, std::move(suggestions));
  };
  switch (notice) {
    case Notice::no_round: return refuse("notice.no_round", {speaker.suggest("play")});
    case Notice::no_hand:
      return refuse("notice.no_hand",
                    {speaker.suggest("hint", "3 3 8 8"), speaker.suggest("steps", "3 3 8 8")});
    case Notice::admins_only: return refuse("notice.admins_only", {});
    case Notice::second_skip_needed: return refuse("notice.second_skip", {speaker.suggest("skip")});
    case Notice::second_stop_needed: return refuse("notice.second_stop", {speaker.suggest("stop")});
    case Notice::confirm_forget: {
      const auto confirm = speaker.suggest("forget", speaker.word("option.confirm"));
      return speaker.reply(Kind::settings,
                           {speaker.say("notice.confirm_forget", {{"command", confirm.command}})},
                           {confirm});
    }
    case Notice::daily_forfeited:
      return speaker.reply(Kind::round_over, {speaker.say("notice.daily_forfeited")},
                           {speaker.suggest("play")});
    case Notice::rooms_full: return refuse("notice.rooms_full", {speaker.suggest("play")});
    case Notice::no_rooms: break;
  }
  return refuse("notice.no_rooms", {speaker.suggest("play")});
}

Reply word(const Speaker& speaker, const game::Outcome& outcome) {
  return std::visit([&](const auto& what) { return wording::word(speaker, what); }, outcome);
}

Reply word(const Speaker& speaker, const Help& help) {
  if (!help.asked) return pointer_to_help(speaker, "help.not_understood");
  return speaker.reply(Kind::help, {speaker.say("help.all", {{"slash", speaker.slash()}})},
                       ways_to_begin(speaker));
}

Reply word(const Speaker& speaker, const Complaint& complaint) {
  std::vector<Suggestion> suggestions;
  suggestions.reserve(complaint.suggestions.size());
  for (const auto& text : complaint.suggestions) {
    suggestions.push_back({text, speaker.slash() + text});
  }
  return speaker.reply(Kind::error, {speaker.say(complaint.key, complaint.arguments)},
                       std::move(suggestions));
}

Reply remind(const Speaker& speaker, const game::Puzzle& puzzle) {
  return speaker.reply(Kind::help, {speaker.say("help.round_open", {{"hand", typed(puzzle)}})},
                       {speaker.suggest("hint"), speaker.suggest("skip"), speaker.suggest("help")},
                       puzzle);
}

Reply welcome(const Speaker& speaker) { return pointer_to_help(speaker, "help.welcome"); }

Reply cannot_read(const Speaker& speaker) { return pointer_to_help(speaker, "help.unreadable"); }

Reply apologise(const Speaker& speaker, Trouble trouble) {
  std::string_view key = "trouble.store_failed";
  if (trouble == Trouble::busy) key = "trouble.busy";
  if (trouble == Trouble::too_fast) key = "trouble.too_fast";
  return speaker.reply(Kind::error, {speaker.say(key)});
}

}  // namespace bot24::chat
