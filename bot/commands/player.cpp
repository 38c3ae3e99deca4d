#include "bot/commands/player.hpp"

#include "bot/chat/names.hpp"
#include "bot/game/privacy.hpp"
#include "bot/wording/progress.hpp"

namespace bot24::commands {

void show_record(Turn& turn, const intent::Stats& /*stats*/) {
  const ReplyWriter writer = turn.writer();
  const auto [player, points, wins] = turn.game.records.totals(turn.actor().person);
  const auto streak = game::report_on(turn.actor().record.streak, turn.game.today);
  const auto practice = game::progress_of(turn.actor().record.practice);
  const auto totals = writer.say("ranking.record", {{"points", writer.count("unit.points", points)},
                                                    {"wins", writer.count("unit.wins", wins)}});
  std::vector lines{writer.to(player, totals), wording::streak_line(writer, streak),
                    wording::calendar_lines(writer, streak)};
  if (practice)
    std::ranges::move(wording::progress_lines(writer, *practice), std::back_inserter(lines));
  std::vector suggestions{writer.suggest("play"), writer.suggest("daily")};
  if (!turn.game.venue.has_rivals) {
    suggestions.push_back(writer.suggest("practice"));
    if (practice && practice->to_review > 0) suggestions.front() = writer.suggest("review");
  }
  Reply& reply = turn.reply.emplace(writer.reply(Kind::stats, lines, std::move(suggestions)));
  reply.points = points;
  reply.wins = wins;
  reply.streak = streak.length;
  if (practice) reply.rating = practice->ratings.back();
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
