#include "bot/commands/player.hpp"

#include "bot/chat/names.hpp"
#include "bot/game/privacy.hpp"
#include "bot/wording/progress.hpp"

namespace bot24::commands {
namespace {

std::vector<std::string> record_lines(Turn& turn, const game::Standing& totals,
                                      const game::StreakReport& streak, bool is_childs) {
  const ReplyWriter writer = turn.writer();
  const game::Practice& practice = turn.actor().record.practice;
  if (is_childs) {
    return {writer.count("learning.solved", totals.wins), wording::methods_line(writer, practice),
            wording::streak_line(writer, streak), wording::calendar_lines(writer, streak),
            wording::weakness_line(writer, game::method_most_needed(practice))};
  }
  const auto record =
      writer.say("ranking.record", {{"points", writer.count("unit.points", totals.points)},
                                    {"wins", writer.count("unit.wins", totals.wins)}});
  std::vector lines{writer.to(totals.player, record), wording::streak_line(writer, streak),
                    wording::calendar_lines(writer, streak)};
  if (const auto progress = game::progress_of(practice))
    std::ranges::move(wording::progress_lines(writer, *progress), std::back_inserter(lines));
  return lines;
}

void show_week(Turn& turn, const game::StreakReport& streak) {
  game::GameContext& game = turn.game;
  if (game.venue.has_rivals)
    return game.tell(Notice{"week.needs_direct_chat", {"top option.week"}});
  const ReplyWriter writer = turn.writer();
  const game::Practice& practice = turn.actor().record.practice;
  auto lines = wording::week_lines(writer, practice, game.today);
  if (streak.length > 0) lines.push_back(wording::streak_line(writer, streak));
  std::vector suggestions{writer.suggest("practice")};
  if (!practice.missed.empty()) {
    lines.push_back(writer.count("week.to_review", std::ssize(practice.missed)));
    lines.push_back(wording::weakness_line(writer, game::method_most_needed(practice)));
    suggestions.push_back(writer.suggest("review"));
    if (!game.page_url.empty())
      suggestions.push_back(writer.suggest("worksheet", writer.word("ask.missed")));
  }
  turn.reply = writer.reply(Kind::stats, lines, std::move(suggestions));
  turn.reply->streak = streak.length;
}

}  // namespace

void show_record(Turn& turn, const intent::Stats& stats) {
  const game::GameContext& game = turn.game;
  const game::Player& record = turn.actor().record;
  const auto streak = game::report_on(record.streak, game.today);
  if (stats.of_week) return show_week(turn, streak);
  const ReplyWriter writer = turn.writer();
  const auto totals = game.records.totals(turn.actor().person);
  const bool is_childs = game::is_childs(game.state, game.venue);
  std::vector suggestions{writer.suggest("play"), writer.suggest("daily")};
  if (!game.venue.has_rivals) {
    suggestions.push_back(writer.suggest("practice"));
    suggestions.push_back(writer.suggest("stats", writer.word("option.week")));
    if (!record.practice.missed.empty()) suggestions.front() = writer.suggest("review");
  }
  Reply& reply = turn.reply.emplace(writer.reply(
      Kind::stats, record_lines(turn, totals, streak, is_childs), std::move(suggestions)));
  reply.points = totals.points;
  reply.wins = totals.wins;
  reply.streak = streak.length;
  if (!is_childs && !record.practice.recent.empty()) reply.rating = record.practice.rating;
}

void choose_name(Turn& turn, const intent::Name& name) {
  const ReplyWriter writer = turn.writer();
  if (const auto refusal = turn.game.records.claim_name(turn.actor(), name.name)) {
    turn.reply = writer.reply(Kind::error, {writer.say(chat::key_of(*refusal))});
    return;
  }
  game::Player& record = turn.actor().record;
  record.name_approved = record.name_approved && record.name == name.name;
  record.name = name.name;
  const auto text =
      turn.game.rules.names_need_approval && !record.name_approved
          ? writer.say("settings.named_for_review")
          : writer.say("settings.named", {{"name", writer.name(turn.actor().person)}});
  turn.reply =
      writer.reply(Kind::settings, {text}, {writer.suggest("play"), writer.suggest("top")});
}

Notice confirm_forgetting(const game::GameContext& game) {
  return {game.is_on_page ? "notice.confirm_forget_on_page" : "notice.confirm_forget",
          {"forget option.confirm"},
          Notice::Tone::private_question};
}

void forget_sender(Turn& turn, const intent::Forget& /*wish*/) {
  const std::string& user = turn.actor().person.id;
  game::forget(turn.game, user);
  turn.game.effects.players.push_back({user, std::nullopt});
  const ReplyWriter writer = turn.writer();
  turn.reply = writer.reply(Kind::settings, {writer.say("settings.forgotten")});
  turn.reply->forgotten = true;
}

}  // namespace bot24::commands
