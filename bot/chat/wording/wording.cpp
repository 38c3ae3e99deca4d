#include "bot/chat/wording/wording.hpp"

#include <algorithm>
#include <array>

namespace bot24::chat {

Reply wording::word(const ReplyWriter& writer, const outcome::Room& room) {
  Reply reply = writer.reply(Kind::room, {writer.say("room.made"), room.url});
  reply.url = room.url;
  return reply;
}

Reply wording::word(const ReplyWriter& writer, const outcome::MustWait& wait) {
  constexpr std::array keys{"wait.next_hint", "wait.skipped_too_often", "wait.pause"};
  const auto time = writer.span(std::chrono::ceil<std::chrono::seconds>(wait.time));
  return writer.reply(Kind::error,
                      {writer.say(keys.at(static_cast<std::size_t>(wait.why)), {{"time", time}})});
}

Reply wording::word(const ReplyWriter& writer, outcome::Notice notice) {
  using outcome::Notice;
  const auto refuse = [&](std::string_view key, std::vector<Suggestion> suggestions) {
    return writer.reply(Kind::error, {writer.say(key)}, std::move(suggestions));
  };
  const auto ask_to_confirm = [&](std::string_view key, std::string_view command) {
    const auto confirm = writer.suggest(command, writer.word("option.confirm"));
    return writer.reply(Kind::settings, {writer.say(key, {{"command", confirm.command}})},
                        {confirm});
  };
  const auto call_for_vote = [&](std::string_view key, std::string_view command) {
    Reply reply = refuse(key, {writer.suggest(command)});
    reply.is_private = false;
    return reply;
  };
  switch (notice) {
    case Notice::no_round: return refuse("notice.no_round", {writer.suggest("play")});
    case Notice::no_hand:
      return refuse("notice.no_hand",
                    {writer.suggest("hint", "3 3 8 8"), writer.suggest("steps", "3 3 8 8")});
    case Notice::round_is_over: return refuse("notice.round_is_over", {});
    case Notice::admins_only: return refuse("notice.admins_only", {});
    case Notice::second_skip_needed: return call_for_vote("notice.second_skip", "skip");
    case Notice::second_stop_needed: return call_for_vote("notice.second_stop", "stop");
    case Notice::confirm_forget: {
      Reply reply = ask_to_confirm("notice.confirm_forget", "forget");
      // Whoever tapped it would be erased.
      if (writer.in_group()) reply.suggestions.clear();
      reply.is_private = true;
      return reply;
    }
    case Notice::confirm_new_season:
      return ask_to_confirm("notice.confirm_new_season", "new_season");
    case Notice::season_needs_group: return refuse("notice.season_needs_group", {});
    case Notice::admins_start: return refuse("notice.admins_start", {});
    case Notice::host_only: return refuse("notice.host_only", {});
    case Notice::needs_seat: return refuse("notice.needs_seat", {});
    case Notice::answered_already:
      return writer.reply(Kind::late, {writer.say("notice.answered_already")});
    case Notice::no_hand_for_target:
      return refuse("notice.no_hand_for_target", {writer.suggest("play")});
    case Notice::daily_forfeited:
      return writer.reply(Kind::round_over, {writer.say("notice.daily_forfeited")},
                          {writer.suggest("play")});
    case Notice::rooms_full: return refuse("notice.rooms_full", {writer.suggest("play")});
    case Notice::nothing_to_review:
      return writer.reply(Kind::help, {writer.say("practice.nothing_to_review")},
                          {writer.suggest("practice")});
    case Notice::review_needs_direct_chat: return refuse("practice.needs_direct_chat", {});
    case Notice::nothing_to_undo: return refuse("notice.nothing_to_undo", {});
    case Notice::no_worksheets: return refuse("notice.no_worksheets", {writer.suggest("practice")});
    case Notice::no_rooms: break;
  }
  return refuse("notice.no_rooms", {writer.suggest("play")});
}

Reply word(const ReplyWriter& writer, const game::Outcome& outcome) {
  std::vector<std::string> people;
  ReplyWriter noting = writer;
  noting.named = &people;
  const auto word_it = [&](const auto& what) { return wording::word(noting, what); };
  Reply reply = visit(word_it, outcome);
  if (people.empty()) return reply;
  std::ranges::sort(people);
  people.erase(std::ranges::unique(people).begin(), people.end());
  noting.hides_names = true;
  if (reply.shows_cards) reply.text_without_names = visit(word_it, outcome).text;
  reply.people = std::move(people);
  return reply;
}

Reply apologise(const ReplyWriter& writer, Trouble trouble) {
  std::string_view key = "trouble.store_failed";
  if (trouble == Trouble::bug) key = "trouble.bug";
  if (trouble == Trouble::busy) key = "trouble.busy";
  if (trouble == Trouble::too_fast) key = "trouble.too_fast";
  return writer.reply(Kind::error, {writer.say(key)});
}

}  // namespace bot24::chat
