#include "bot/platforms/web/views.hpp"

#include <boost/json.hpp>
#include <cmath>

#include "bot/chat/levels.hpp"
#include "bot/game/deck.hpp"
#include "bot/game/zone.hpp"

namespace bot24::platforms::web {
namespace {

namespace json = boost::json;

constexpr std::string_view page_texts = "web.";

json::value round_view(const game::ChatState& state, game::Instant now) {
  if (!state.round) return nullptr;
  const game::Round& round = *state.round;
  // Spans, not times, since a phone's clock may be minutes out.
  json::object view{{"openedAt", round.opened_at.time_since_epoch().count()},
                    {"numbers", json::value_from(round.puzzle.numbers)},
                    {"level", chat::name_of(state.order.level)},
                    {"elapsed", (now - round.opened_at).count()},
                    {"skipVote", round.skip_vote.has_value()},
                    {"stopVote", state.order.stop_vote.has_value()}};
  if (round.deadline) view["length"] = (*round.deadline - round.opened_at).count();
  return view;
}

json::object daily_view(const service::Glance& glance) {
  const auto& efforts = glance.player.daily;
  const auto found = std::ranges::find(efforts, glance.today.date, &game::DailyEffort::date);
  const game::DailyEffort effort = found == efforts.end() ? game::DailyEffort{} : *found;
  return {{"number", glance.today.number()},
          {"date", game::iso_date(glance.today.date)},
          {"numbers", json::value_from(glance.today.hand)},
          {"solvers", glance.today.solvers},
          {"solved", effort.solved},
          {"forfeited", effort.forfeited},
          {"hints", effort.hints},
          {"streak", game::length_on(glance.player.streak, glance.today.date)},
          {"best", glance.player.streak.best}};
}

json::value ended_view(const game::ChatState& state) {
  if (!state.last_round) return nullptr;
  const game::EndedRound& ended = *state.last_round;
  json::object view{{"endedAt", ended.at.time_since_epoch().count()},
                    {"numbers", json::value_from(ended.puzzle.numbers)}};
  if (ended.winner) view["winner"] = ended.winner->id;
  if (state.round && state.round->puzzle.numbers == ended.puzzle.numbers) return view;
  if (const auto solutions = solver::solve(ended.puzzle).list; !solutions.empty()) {
    view["solution"] = solutions.front().text(solver::Notation::pretty);
  }
  return view;
}

/// The match's standings, or between matches the room's; then those present who have no points.
json::array players_view(const service::Glance& glance, const std::vector<game::Person>& present) {
  auto standings = glance.state.match ? glance.state.match->standings : glance.board;
  for (const auto& person : present) {
    const auto is_theirs = [&](const game::Standing& row) { return row.player.id == person.id; };
    if (std::ranges::none_of(standings, is_theirs)) standings.push_back({person});
  }
  json::array players;
  for (const auto& [player, points, wins] : standings) {
    const auto seated = std::ranges::find(present, player.id, &game::Person::id);
    const bool here = seated != present.end();
    players.push_back(json::object{{"user", player.id},
                                   {"name", here ? seated->name : player.name},
                                   {"points", points},
                                   {"wins", wins},
                                   {"present", here}});
  }
  return players;
}

json::object reply_view(const chat::Reply& reply) {
  json::object view{
      {"kind", chat::name_of(reply.kind)}, {"text", reply.text}, {"language", reply.language}};
  if (reply.puzzle) view["numbers"] = json::value_from(reply.puzzle->numbers);
  if (reply.shows_cards) view["showsCards"] = true;
  if (reply.url) view["url"] = *reply.url;
  if (reply.entries) {
    auto& entries = view["entries"].emplace_array();
    for (const auto& entry : *reply.entries) {
      entries.push_back(json::object{{"name", entry.name}, {"points", entry.points}});
    }
  }
  auto& suggestions = view["suggestions"].emplace_array();
  for (const auto& [label, command] : reply.suggestions) {
    suggestions.push_back(json::object{{"label", label}, {"command", command}});
  }
  return view;
}

}  // namespace

json::object words_view(const chat::Catalogues& catalogues, std::string_view language) {
  const chat::Catalogue& catalogue = catalogues[language];
  json::object texts;
  for (const auto& [key, text] : catalogue.texts()) {
    if (key.starts_with(page_texts)) texts[key.substr(page_texts.size())] = text;
  }
  json::object words;
  for (const auto& [key, list] : catalogue.words()) {
    if (key.starts_with("command.") || key.starts_with("level.")) words[key] = list.front();
  }
  json::object languages;
  for (const auto& other : catalogues.all()) {
    languages[other.language()] = other.say("web.page.language");
  }
  return {{"language", catalogue.language()},
          {"languages", std::move(languages)},
          {"texts", std::move(texts)},
          {"words", std::move(words)}};
}

json::array replies_view(const chat::Replies& replies) {
  json::array views;
  for (const auto& reply : replies) views.push_back(reply_view(reply));
  return views;
}

json::object solo_view(const service::Glance& glance, game::Instant now) {
  return {{"round", round_view(glance.state, now)},
          {"daily", daily_view(glance)},
          {"points", glance.totals.points},
          {"wins", glance.totals.wins}};
}

json::object room_view(const service::Glance& glance, const std::vector<game::Person>& present,
                       game::Instant now) {
  json::object view{{"round", round_view(glance.state, now)},
                    {"ended", ended_view(glance.state)},
                    {"players", players_view(glance, present)}};
  if (const auto& match = glance.state.match) {
    view["match"] = json::object{{"dealt", match->dealt}, {"rounds", match->rounds}};
  }
  return view;
}

json::object solutions_view(const solver::Puzzle& puzzle, const solver::Solutions& solutions) {
  json::array list;
  for (const auto& solution : solutions.list) {
    json::array steps;
    for (const auto& [left, op, right, result] : solution.steps()) {
      steps.push_back(json::array{left.text(), std::string(1, static_cast<char>(op)), right.text(),
                                  result.text()});
    }
    list.push_back(json::object{{"text", solution.text(solver::Notation::pretty)},
                                {"steps", std::move(steps)}});
  }
  json::object view{{"solutions", std::move(list)}, {"truncated", solutions.truncated}};
  if (const auto difficulty = solver::difficulty(puzzle)) {
    view["difficulty"] = std::lround(*difficulty * 100);
    view["level"] = chat::name_of(game::level_of(*difficulty));
  }
  return view;
}

}  // namespace bot24::platforms::web
