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
  const game::Date date = turn.game.today - std::chrono::weeks{top.weeks_ago};
  const auto best = turn.game.records.ranking(top.period, date);
  const auto heading =
      top.weeks_ago == 0
          ? writer.say("ranking." + name_of(top.period))
          : writer.say("ranking.earlier_week", {{"count", std::to_string(top.weeks_ago)},
                                                {"date", game::iso_date(game::monday_of(date))}});
  turn.supersedes = "ranking " + std::to_string(static_cast<int>(top.period));
  if (top.weeks_ago > 0) turn.supersedes += " of " + game::iso_date(date);
  Reply& reply =
      turn.reply.emplace(wording::ranking(writer, Kind::leaderboard, heading, best, best.size()));
  const game::Person& asker = turn.actor().person;
  if (const auto own = turn.game.records.place_of(asker, top.period, date)) {
    reply.place = own->ahead + 1;
    if (std::ranges::count(best, asker, &game::Standing::player) == 0) {
      const auto* key = turn.game.venue.has_members ? "" : "ranking.own_place";
      reply.text = (best.empty() ? heading : reply.text) + "\n" +
                   wording::ranking_line(writer, own->ahead, own->entry, key);
      // Another member's ranking lacks this line.
      turn.supersedes.clear();
    }
  }
  if (needs_name(turn))
    reply.text += "\n" + writer.say("ranking.needs_name", {{"slash", writer.slash()}});
  reply.suggestions = {writer.suggest("play")};
  if (top.period != game::Period::all_time) reply.suggestions.push_back(writer.suggest("top"));
  if (top.period == game::Period::week && top.weeks_ago == 0)
    reply.suggestions.push_back(writer.suggest("top", writer.word("option.last_week")));
  for (const auto& [key, period] : wording::period_keys) {
    if (period != top.period && reply.suggestions.size() < 3)
      reply.suggestions.push_back(writer.suggest("top", writer.word(key)));
  }
}

void show_daily_ranking(Turn& turn, const intent::DailyTop& /*top*/) {
  const ReplyWriter writer = turn.writer();
  const game::Date today = turn.game.today;
  const auto line = [&](std::string_view key, std::size_t place, const game::DailySolver& solver) {
    return writer.say(std::string(key) + (solver.is_placed ? "" : "_unplaced"),
                      {{"place", wording::place_mark(place)},
                       {"name", writer.name(solver.player)},
                       {"hints", wording::hints_used(writer, solver.hints)},
                       {"time", writer.span(solver.taken)}});
  };
  std::vector lines{
      writer.say("ranking.daily", {{"number", std::to_string(game::number_of_daily(today))}})};
  const game::Person& asker = turn.actor().person;
  const bool is_alone = !turn.game.venue.has_members;
  std::vector<chat::Entry> entries;
  for (const auto& solver : turn.game.records.daily_ranking(today)) {
    if (!solver.is_placed) break;
    const bool is_own = solver.player == asker && needs_name(turn);
    lines.push_back(
        line(is_own ? "ranking.daily_own" : "ranking.daily_line", entries.size(), solver));
    entries.push_back({.user = solver.player.id, .points = solver.points, .wins = 1});
  }
  const auto own = turn.game.records.daily_place_of(asker, today);
  if (entries.empty() && !own) lines.push_back(writer.say("ranking.daily_empty"));
  if (own && std::ranges::count(entries, asker.id, &chat::Entry::user) == 0)
    lines.push_back(
        line(is_alone ? "ranking.daily_own" : "ranking.daily_line", own->ahead, own->entry));
  const bool is_placed = own && own->entry.is_placed;
  if (is_placed && needs_name(turn))
    lines.push_back(writer.say("ranking.daily_needs_name", {{"slash", writer.slash()}}));
  turn.reply = writer.reply(Kind::leaderboard, lines,
                            {writer.suggest(own ? "stats" : "daily"), writer.suggest("top")});
  turn.reply->entries = std::move(entries);
  if (is_placed) turn.reply->place = own->ahead + 1;
  turn.reply->date = game::iso_date(today);
}

Notice confirm_season(const game::GameContext& /*game*/) {
  return {"notice.confirm_new_season", {"new_season option.confirm"}, Notice::Tone::question};
}

void start_season(Turn& turn, const intent::NewSeason& /*wish*/) {
  game::GameContext& game = turn.game;
  const auto best = game.records.ranking(game::Period::all_time, game.today);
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
