#include "bot/commands/rankings.hpp"

#include "bot/game/votes.hpp"
#include "bot/wording/daily.hpp"
#include "bot/wording/levels.hpp"
#include "bot/wording/rankings.hpp"

namespace bot24::commands {
namespace {

/// A direct chat's ranking lists only those who chose a name.
bool needs_name(const Turn& turn) {
  return !turn.game.venue.has_members && turn.actor().record.name.empty();
}

}  // namespace

void show_ranking(Turn& turn, const intent::Top& top) {
  if (top.period == game::Period::last_season && turn.game.state.season == 0)
    return turn.game.tell(Notice{"notice.no_last_season", {"top"}});
  const ReplyWriter writer = turn.writer();
  const auto best = turn.game.records.ranking(top.period);
  turn.supersedes = "ranking " + std::to_string(static_cast<int>(top.period));
  Reply& reply = turn.reply.emplace(wording::ranking(
      writer, Kind::leaderboard, writer.say("ranking." + name_of(top.period)), best, best.size()));
  if (needs_name(turn))
    reply.text += "\n" + writer.say("ranking.needs_name", {{"slash", writer.slash()}});
  reply.suggestions = {writer.suggest("play")};
  if (top.period != game::Period::all_time) reply.suggestions.push_back(writer.suggest("top"));
  for (const auto& [key, period] : wording::period_keys) {
    if (period != top.period && reply.suggestions.size() < 3)
      reply.suggestions.push_back(writer.suggest("top", writer.word(key)));
  }
}

void show_daily_ranking(Turn& turn, const intent::DailyTop& /*top*/) {
  const ReplyWriter writer = turn.writer();
  const game::Date today = turn.game.today;
  const auto line = [&](std::string_view key, int hints, game::Duration taken,
                        wording::Arguments arguments) {
    arguments.emplace_back("hints", wording::hints_used(writer, hints));
    arguments.emplace_back("time", writer.span(taken));
    return writer.say(key, arguments);
  };
  std::vector lines{
      writer.say("ranking.daily", {{"number", std::to_string(game::number_of_daily(today))}})};
  std::vector<chat::Entry> entries;
  for (const auto& [player, hints, taken, points] : turn.game.records.daily_ranking()) {
    lines.push_back(
        line("ranking.daily_line", hints, taken,
             {{"place", wording::place_mark(entries.size())}, {"name", writer.name(player)}}));
    entries.push_back({.user = player.id, .points = points, .wins = 1});
  }
  if (entries.empty()) lines.push_back(writer.say("ranking.daily_empty"));
  const auto own = game::entry_on(turn.actor().record.daily, today);
  if (own.taken && !turn.game.venue.has_members)
    lines.push_back(line("ranking.daily_own", own.hints, *own.taken, {}));
  // A page has its own way to ask for a name.
  if (own.taken && needs_name(turn) && !turn.actor().shown.is_from_page)
    lines.push_back(writer.say("ranking.daily_needs_name", {{"slash", writer.slash()}}));
  turn.reply = writer.reply(Kind::leaderboard, lines,
                            {writer.suggest(own.taken ? "stats" : "daily"), writer.suggest("top")});
  turn.reply->entries = std::move(entries);
  turn.reply->date = game::iso_date(today);
}

Notice confirm_season(const game::GameContext& /*game*/) {
  return {"notice.confirm_new_season", {"new_season option.confirm"}, Notice::Tone::question};
}

void start_season(Turn& turn, const intent::NewSeason& /*wish*/) {
  game::GameContext& game = turn.game;
  const auto best = game.records.ranking(game::Period::all_time);
  if (turn.actor().role == game::Role::unknown && !best.empty() &&
      !game::is_seconded(game, {.motion = "new_season", .at = game.now},
                         game.records.is_ranked(turn.actor().person.id))) {
    return game.tell(
        Notice{"notice.second_season", {"new_season option.confirm"}, Notice::Tone::call_for_vote});
  }
  std::erase_if(game.state.votes,
                [](const game::Vote& vote) { return vote.motion == "new_season"; });
  const ReplyWriter writer = turn.writer();
  Reply& reply = turn.reply.emplace(wording::ranking(
      writer, Kind::settings, writer.say("ranking.new_season"), best, wording::leaders_shown));
  reply.entries.reset();
  reply.suggestions = {writer.suggest("play")};
  // An empty season must not take the place of the last one.
  if (best.empty()) return;
  ++game.state.season;
  reply.suggestions.push_back(writer.suggest("top", writer.word("option.last_season")));
}

}  // namespace bot24::commands
