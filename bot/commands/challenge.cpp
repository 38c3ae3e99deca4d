#include "bot/commands/challenge.hpp"

#include <fmt/format.h>

#include <ranges>

#include "bot/commands/links.hpp"
#include "bot/game/rounds/control.hpp"
#include "bot/game/rounds/modes/challenge.hpp"
#include "bot/wording/rankings.hpp"

namespace bot24::commands {
namespace {

std::string link_to_challenge(const game::GameContext& game) {
  return fmt::format("{}/?room={}", game.page_url, game.state.last_challenge);
}

/// Empty where others would see it.
std::string results_lines(Turn& turn) {
  game::GameContext& game = turn.game;
  if (game.venue.has_rivals) return {};
  const std::string& room = game.state.last_challenge;
  return fmt::format("\n{}\n{}/?results={}&key={}", turn.writer().say("challenge.results"),
                     game.page_url, room, game.records.results_key(room));
}

}  // namespace

void offer_challenge(Turn& turn, const intent::Challenge& wish) {
  game::GameContext& game = turn.game;
  if (!can_link(game, {"notice.no_rooms", {"play"}})) return;
  if (auto bar = game::bar_on_starting(game)) return game.tell(std::move(*bar));
  const game::NewRoom room = game::make_challenge(game, wish);
  const auto id = game.records.open_room(turn.actor().person.id, room);
  if (!id) return game.tell(Notice{"notice.rooms_full", {"play"}});
  game.state.last_challenge = *id;

  const ReplyWriter writer = turn.writer();
  std::string hands = writer.count("unit.hands", wish.hands);
  if (const game::Level level = room.state.order.level; level != game::Level::any)
    hands += writer.say("common.tag", {{"text", writer.level(level)}});
  turn.reply = writer.reply(Kind::room,
                            {writer.say("challenge.made", {{"hands", hands}}),
                             link_to_challenge(game), results_lines(turn)},
                            {writer.suggest("standings")});
  turn.reply->url = link_to_challenge(game);
}

void show_standings(Turn& turn, const intent::Standings& /*wish*/) {
  game::GameContext& game = turn.game;
  const std::string& id = game.state.last_challenge;
  if (id.empty()) return game.tell(Notice{"challenge.none", {"challenge", "top"}});
  if (!can_link(game, {"notice.no_rooms", {"play"}})) return;
  const ReplyWriter writer = turn.writer();
  const auto room = game.records.room_state(id);
  if (!room) {
    turn.reply = writer.reply(Kind::error, {writer.say("challenge.expired"), results_lines(turn)},
                              {writer.suggest("challenge")});
    return;
  }
  const game::Challenge& challenge = room->challenge.value();
  const bool is_open = game.now < challenge.closes_at;
  const auto finished = std::ranges::count(challenge.entrants, challenge.hands.size(),
                                           [](const auto& one) { return one.points.size(); });
  const auto* so_far =
      challenge.entrants.empty() ? "challenge.no_standings" : "challenge.standings";
  const auto heading = writer.say(is_open ? so_far : "challenge.final_standings",
                                  {{"started", std::to_string(challenge.entrants.size())},
                                   {"finished", std::to_string(finished)}});
  const auto best = room->match.value().standings | std::views::take(intent::ranking_length);
  Reply& reply = turn.reply.emplace(wording::ranking(writer, Kind::leaderboard, heading,
                                                     {best.begin(), best.end()}, best.size()));
  reply.url = link_to_challenge(game);
  if (challenge.entrants.empty()) reply.text = heading;
  reply.text = writer.reply({}, {reply.text, *reply.url, results_lines(turn)}).text;
  reply.suggestions = {writer.suggest(is_open ? "standings" : "challenge")};
}

}  // namespace bot24::commands
