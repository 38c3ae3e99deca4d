#include "bot/commands/links.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bot/game/rounds/diary_entry.hpp"

namespace bot24::commands {
namespace {

void give_link(Turn& turn, Kind kind, std::string_view key, const std::string& path) {
  const ReplyWriter writer = turn.writer();
  const std::string url = std::string(turn.game.page_url) + path;
  turn.reply = writer.reply(kind, {writer.say(key), url});
  turn.reply->url = url;
}

/// The link holds the hands, so it tells nothing of who missed them.
void offer_missed_hands(Turn& turn) {
  game::GameContext& game = turn.game;
  if (game.venue.has_rivals) return game.tell(Notice{"practice.needs_direct_chat"});
  std::vector<std::string> hands;
  for (const auto& missed : game::missed_hands(game, turn.actor().record))
    hands.push_back(fmt::to_string(fmt::join(missed.hand, ".")));
  if (hands.empty())
    return game.tell(Notice{"practice.nothing_to_print", {"worksheet"}, Notice::Tone::help});
  give_link(turn, Kind::help, "practice.missed_sheet",
            fmt::format("/worksheet?hands={}&language={}", fmt::join(hands, "-"),
                        turn.writer().language()));
}

}  // namespace

bool can_link(game::GameContext& game, const Notice& without_page) {
  if (!game.page_url.empty()) return true;
  if (game.has_page) game.records.report_missing_url();
  game.tell(game.has_page ? Notice{"notice.no_public_url", {"play"}} : without_page);
  return false;
}

void offer_room(Turn& turn, const intent::Room& /*wish*/) {
  game::GameContext& game = turn.game;
  if (!can_link(game, {"notice.no_rooms", {"play"}})) return;
  // Someone on another platform has no id on the page, so the first to enter hosts their room.
  const std::string maker = game.is_on_page ? turn.actor().person.id : "";
  const auto id = game.venue.has_seats ? game.chat.id : game.records.open_room(maker, {});
  if (!id) return game.tell(Notice{"notice.rooms_full", {"play"}});
  give_link(turn, Kind::room, maker.empty() ? "room.made_without_host" : "room.made",
            "/?room=" + *id);
}

void offer_worksheet(Turn& turn, const intent::Worksheet& wish) {
  constexpr unsigned largest_seed = 99'999;
  game::GameContext& game = turn.game;
  if (!can_link(game, {"notice.no_worksheets", {"practice"}})) return;
  if (wish.of_missed) return offer_missed_hands(turn);
  give_link(turn, Kind::help, "practice.worksheet",
            fmt::format("/worksheet?level={}&count={}&seed={}&language={}",
                        name_of(wish.level.value_or(game.state.settings.level)), wish.hands,
                        std::uniform_int_distribution(1U, largest_seed)(game.records.random()),
                        turn.writer().language()));
}

}  // namespace bot24::commands
