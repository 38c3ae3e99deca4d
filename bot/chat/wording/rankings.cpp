#include <array>

#include "bot/chat/wording/outcomes.hpp"

namespace bot24::chat::wording {
namespace {

/// A phone shows a verdict, this many standings and the next hand on one screen.
constexpr std::size_t max_standings_shown = 5;

std::string place_mark(std::size_t place) {
  constexpr std::array medals{"🥇", "🥈", "🥉"};
  return place < medals.size() ? medals[place] : std::to_string(place + 1) + ".";
}

/// `alone`: the one player of a direct chat's match, who needs no place.
Reply ranking(const Speaker& speaker, Kind kind, const std::string& heading,
              const std::vector<game::Standing>& standings, std::size_t max_shown, bool alone) {
  std::vector<std::string> lines{heading};
  std::vector<Entry> entries;
  std::size_t place = 0;
  for (const auto& [player, points, wins] : standings) {
    const bool tied =
        place < entries.size() && entries[place].points == points && entries[place].wins == wins;
    if (!tied) place = entries.size();
    entries.push_back({player.id, speaker.name(player), points, wins});
    if (entries.size() > max_shown) continue;
    lines.push_back(speaker.say(alone ? "ranking.own_line" : "ranking.line",
                                {{"place", place_mark(place)},
                                 {"name", entries.back().name},
                                 {"points", speaker.count("unit.points", points)},
                                 {"wins", speaker.count("unit.wins", wins)}}));
  }
  if (standings.empty()) lines.push_back(speaker.say("ranking.empty"));
  Reply reply = speaker.reply(kind, lines);
  reply.entries = std::move(entries);
  return reply;
}

Reply match_ranking(const Speaker& speaker, Kind kind, std::string_view key,
                    const game::Match& match) {
  const auto heading = speaker.say(
      key, {{"number", std::to_string(match.dealt)}, {"count", std::to_string(match.rounds)}});
  return ranking(speaker, kind, heading, match.standings, max_standings_shown, !speaker.in_group());
}

/// What follows `play` to ask for such a match again.
std::string options_of(const Speaker& speaker, const outcome::MatchOver& over) {
  std::string options;
  if (over.order.level_named) options += speaker.level(over.order.level) + " ";
  if (over.order.find_all) options += speaker.word("option.all") + " ";
  return options + std::to_string(over.match.rounds);
}

}  // namespace

Reply word(const Speaker& speaker, const outcome::Standings& standings) {
  Reply reply = match_ranking(speaker, Kind::leaderboard, "match.standings", standings.match);
  if (standings.waits) reply.suggestions = {speaker.suggest("next"), speaker.suggest("stop")};
  return reply;
}

Reply word(const Speaker& speaker, const outcome::MatchOver& over) {
  using Why = outcome::MatchOver::Why;
  std::string_view key = "match.finished";
  if (over.why == Why::stopped) key = "match.stopped";
  if (over.why == Why::abandoned) key = "match.abandoned";
  Reply reply = match_ranking(speaker, Kind::match_over, key, over.match);
  reply.suggestions = {
      speaker.suggest_as("new_match", speaker.suggest("play", options_of(speaker, over))),
      speaker.suggest("top")};
  return reply;
}

Reply word(const Speaker& speaker, const outcome::Leaderboard& board) {
  Reply reply = ranking(speaker, Kind::leaderboard,
                        speaker.say(board.this_week ? "ranking.week" : "ranking.all_time"),
                        board.entries, board.entries.size(), false);
  if (board.needs_name) reply.text += "\n" + speaker.say("ranking.needs_name");
  reply.suggestions = {speaker.suggest("play"),
                       speaker.suggest("top", board.this_week ? "" : speaker.word("option.week"))};
  return reply;
}

Reply word(const Speaker& speaker, const outcome::Record& record) {
  const auto& [player, points, wins] = record.totals;
  const auto totals =
      speaker.say("ranking.record", {{"points", speaker.count("unit.points", points)},
                                     {"wins", speaker.count("unit.wins", wins)}});
  const auto streak =
      speaker.say("daily.streak", {{"streak", speaker.count("unit.days", record.streak)},
                                   {"best", speaker.count("unit.days", record.best_streak)}});
  Reply reply = speaker.reply(Kind::stats, {speaker.to(player, totals), streak},
                              {speaker.suggest("play"), speaker.suggest("daily")});
  reply.wins = wins;
  reply.streak = record.streak;
  return reply;
}

}  // namespace bot24::chat::wording
