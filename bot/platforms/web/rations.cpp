#include "bot/platforms/web/rations.hpp"

namespace bot24::platforms::web {
namespace {

/// A whole class may load the page at once, and that takes some thirty files each.
constexpr std::int64_t files_per_move = 10;

}  // namespace

Rations::Rations(const net::Rationing& rationing, std::int64_t rooms_per_day,
                 const chat::Catalogues& catalogues)
    : files(rationing, "page loads", files_per_move * rationing.requests_per_minute),
      moves(rationing, "moves"),
      rooms(rationing, "new rooms", rooms_per_day, std::chrono::days{1}),
      sockets(rationing.connections),
      catalogues_(catalogues),
      reader_(catalogues) {}

std::optional<chat::Reply> Rations::refuse_room(const net::Request& request, std::string_view text,
                                                std::string_view language) {
  const auto reading = reader_.read(text, {});
  const bool asks = std::get_if<game::intent::Room>(std::get_if<game::Intent>(&reading.meaning));
  if (!asks || !rooms.refuse(request)) return std::nullopt;
  const auto& catalogue = catalogues_[reading.language.empty() ? language : reading.language];
  return chat::Reply{.text = catalogue.say("notice.rooms_full"), .language = catalogue.language()};
}

}  // namespace bot24::platforms::web
