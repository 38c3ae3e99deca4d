#include "bot/wording/wording.hpp"

#include <array>

namespace bot24::wording {

Reply word(const ReplyWriter& writer, const outcome::Room& room) {
  const auto* key = room.needs_host ? "room.made_without_host" : "room.made";
  Reply reply = writer.reply(Kind::room, {writer.say(key), room.url});
  reply.url = room.url;
  return reply;
}

Reply word(const ReplyWriter& writer, const outcome::MustWait& wait) {
  constexpr std::array keys{"wait.next_hint", "wait.skipped_too_often", "wait.pause"};
  const auto time = writer.span(std::chrono::ceil<std::chrono::seconds>(wait.time));
  return writer.reply(Kind::error,
                      {writer.say(keys.at(static_cast<std::size_t>(wait.why)), {{"time", time}})});
}

Reply word(const ReplyWriter& writer, outcome::Notice notice) {
  using outcome::Notice;
  const auto refuse = [&](std::string_view key, std::vector<Suggestion> suggestions) {
    return writer.reply(Kind::error, {writer.say(key)}, std::move(suggestions));
  };
  const auto ask_to_confirm = [&](std::string_view key, std::string_view command) {
    const auto confirm = writer.suggest(command, writer.word("option.confirm"));
    return writer.reply(Kind::settings, {writer.say(key, {{"command", confirm.command}})},
                        {confirm});
  };
  const auto call_for_vote = [&](std::string_view key, std::vector<Suggestion> ways_to_agree) {
    const auto command = ways_to_agree.empty() ? "" : ways_to_agree.front().command;
    Reply reply = writer.reply(Kind::error, {writer.say(key, {{"command", command}})},
                               std::move(ways_to_agree));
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
    case Notice::second_skip_needed:
      return call_for_vote("notice.second_skip", {writer.suggest("skip")});
    case Notice::second_stop_needed:
      return call_for_vote("notice.second_stop", {writer.suggest("stop")});
    case Notice::second_choice_needed: return call_for_vote("notice.second_choice", {});
    case Notice::second_unsubscribe_needed:
      return call_for_vote("notice.second_unsubscribe", {writer.suggest("unsubscribe")});
    case Notice::second_season_needed:
      return call_for_vote("notice.second_season",
                           {writer.suggest("new_season", writer.word("option.confirm"))});
    case Notice::admins_unknown: return refuse("notice.admins_unknown", {});
    case Notice::admins_start_unknown:
      return call_for_vote("notice.admins_start_unknown",
                           {writer.suggest("set", writer.word("setting.start") + " " +
                                                      writer.word("starter.anyone"))});
    case Notice::no_last_season: return refuse("notice.no_last_season", {writer.suggest("top")});
    case Notice::no_public_url: return refuse("notice.no_public_url", {writer.suggest("play")});
    case Notice::confirm_forget: {
      Reply reply = ask_to_confirm("notice.confirm_forget", "forget");
      // Whoever tapped it would be erased.
      if (writer.in_group()) reply.suggestions.clear();
      reply.is_private = true;
      return reply;
    }
    case Notice::confirm_forget_on_page:
      return ask_to_confirm("notice.confirm_forget_on_page", "forget");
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
  Reply reply = visit([&](const auto& what) { return word(noting, what); }, outcome);
  if (!people.empty()) reply.people = std::move(people);
  return reply;
}

Reply apologise(const ReplyWriter& writer, Trouble trouble) {
  std::string_view key = "trouble.store_failed";
  if (trouble == Trouble::bug) key = "trouble.bug";
  if (trouble == Trouble::busy) key = "trouble.busy";
  if (trouble == Trouble::too_fast) key = "trouble.too_fast";
  return writer.reply(Kind::error, {writer.say(key)});
}

}  // namespace bot24::wording
