#include "bot/wording/rankings.hpp"

#include <fmt/format.h>
#include <array>
#include <ranges>

#include "bot/wording/levels.hpp"

namespace bot24::wording {
namespace {

/// A phone shows a verdict, this many standings and the next hand on one screen.
constexpr std::size_t max_standings_shown = 5;
constexpr std::size_t max_on_podium = 10;

Reply match_ranking(const ReplyWriter& writer, Kind kind, std::string_view key,
                    const game::Match& match, std::size_t max_shown) {
  const auto heading = writer.say(
      key, {{"number", std::to_string(match.dealt)}, {"count", std::to_string(match.rounds)}});
  return ranking(writer, kind, heading, match.standings, max_shown, !writer.venue().has_rivals);
}

std::string leaders_line(const ReplyWriter& writer, const std::vector<chat::Entry>& entries) {
  std::vector<std::string> leaders;
  for (const auto& entry : entries | std::views::take(leaders_shown)) {
    const auto ahead = std::ranges::count_if(entries, [&](const chat::Entry& other) {
      return std::pair{other.points, other.wins} > std::pair{entry.points, entry.wins};
    });
    leaders.push_back(writer.say("ranking.leader", {{"place", place_mark(ahead)},
                                                    {"name", writer.name({entry.user})},
                                                    {"points", std::to_string(entry.points)}}));
  }
  return fmt::to_string(fmt::join(leaders, "  "));
}

/// What follows `play` to ask for such a match again.
std::string options_of(const ReplyWriter& writer, const outcome::MatchOver& over) {
  std::string options;
  if (over.order.level_named) options += writer.level(over.order.level) + " ";
  for (const auto& [key, mode] : mode_keys) {
    if (over.order.mode == mode && mode != game::ModeName::first_wins)
      options += writer.word(key) + " ";
  }
  if (over.order.target != game::usual_target) {
    options += fmt::format("{} {} ", writer.word("option.target"), over.order.target);
  }
  return options + std::to_string(over.match.rounds);
}

}  // namespace

std::string place_mark(std::size_t place) {
  constexpr std::array medals{"🥇", "🥈", "🥉"};
  return place < medals.size() ? medals[place] : std::to_string(place + 1) + ".";
}

std::string ranking_line(const ReplyWriter& writer, std::size_t place, const game::Standing& entry,
                         std::string_view key) {
  // A runner-up has points, and no win.
  if (key.empty()) key = entry.wins == 0 ? "ranking.line_without_wins" : "ranking.line";
  return writer.say(key, {{"place", place_mark(place)},
                          {"name", writer.name(entry.player)},
                          {"points", writer.count("unit.points", entry.points)},
                          {"wins", writer.count("unit.wins", entry.wins)}});
}

Reply ranking(const ReplyWriter& writer, Kind kind, const std::string& heading,
              const std::vector<game::Standing>& standings, std::size_t max_shown, bool alone) {
  std::vector<std::string> lines{heading};
  std::vector<chat::Entry> entries;
  std::size_t place = 0;
  for (const auto& [player, points, wins] : standings) {
    const bool tied =
        place < entries.size() && entries[place].points == points && entries[place].wins == wins;
    if (!tied) place = entries.size();
    entries.push_back({.user = player.id, .points = points, .wins = wins});
    if (entries.size() > max_shown) continue;
    lines.push_back(
        ranking_line(writer, place, {player, points, wins}, alone ? "ranking.own_line" : ""));
  }
  if (standings.empty()) lines.push_back(writer.say(alone ? "ranking.own_empty" : "ranking.empty"));
  Reply reply = writer.reply(kind, lines);
  reply.entries = std::move(entries);
  return reply;
}

Reply word(const ReplyWriter& writer, const outcome::Standings& standings) {
  Reply reply = match_ranking(writer, Kind::leaderboard, "match.standings", standings.match,
                              max_standings_shown);
  if (standings.is_brief) reply.text = leaders_line(writer, reply.entries.value());
  if (standings.waits) reply.suggestions = {writer.suggest("next"), writer.suggest("stop")};
  return reply;
}

Reply word(const ReplyWriter& writer, const outcome::MatchOver& over) {
  using Why = game::MatchEnd;
  std::string_view key = "match.finished";
  if (over.why == Why::stopped) key = "match.stopped";
  if (over.why == Why::abandoned) key = "match.abandoned";
  Reply reply = match_ranking(writer, Kind::match_over, key, over.match, max_on_podium);
  reply.suggestions = {
      writer.suggest_as("new_match", writer.suggest("play", options_of(writer, over))),
      writer.suggest("top")};
  return reply;
}

}  // namespace bot24::wording
