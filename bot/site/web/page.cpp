#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <boost/json.hpp>

#include "bot/async/number.hpp"
#include "bot/site/api/routes.hpp"
#include "bot/site/api/solving.hpp"
#include "bot/site/web/files.hpp"
#include "bot/site/web/routes.hpp"
#include "bot/wording/notation.hpp"

namespace bot24::site::web {
namespace {

/// Safari before 15.4 does not count a WebSocket as 'self'. Empty for what no policy can name.
std::string socket_source(const std::string& origin) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyz0123456789.-:/";
  if (origin.empty() || origin.find_first_not_of(plain) != std::string::npos) return {};
  return " " + boost::replace_first_copy(origin, "http", "ws");
}

/// What a chat app shows of a link. It has no solution, and nothing from inside a room.
struct Preview {
  std::string title;
  game::Hand cards{1, 11, 12, 13};
};

/// Empty unless the list is a hand that can be drawn.
game::Hand cards_in(std::string_view list) try {
  if (list.empty()) return {};
  const game::Hand hand = api::read_list(list).puzzle.numbers;
  return std::ranges::min(hand) < 0 ? game::Hand{} : hand;
} catch (const std::invalid_argument&) {
  return {};
}

awaitable<game::Hand> daily_cards(Site& site, const net::Form& query) {
  auto number = parse_number<std::uint16_t>(query.get("daily"));
  if (!number) number = parse_number<std::uint16_t>(query.get("n"));
  const auto date = number ? std::optional(game::date_of_daily(*number)) : std::nullopt;
  const auto series = query.get("level") == "kids" ? game::Series::kids : game::Series::main;
  try {
    co_return co_await site.bot.queries().daily_hand(date, series);
  } catch (const std::runtime_error&) {
    // The page must load while the store is down.
    co_return game::Hand{};
  }
}

awaitable<Preview> preview_of(Site& site, const net::Form& query,
                              const wording::Catalogue& catalogue) {
  const bool is_daily = query.find("daily").has_value();
  game::Hand cards;
  if (is_daily) {
    cards = co_await daily_cards(site, query);
  } else {
    cards = cards_in(query.find("hand").value_or(query.get("solve")));
  }
  Preview preview;
  preview.title =
      catalogue.say(query.get("room").empty() ? "web.preview.game" : "web.preview.room");
  if (cards.empty()) co_return preview;
  const int target = parse_number<int>(query.get("target")).value_or(game::usual_target);
  const wording::Arguments facts{{"hand", wording::spaced(cards)},
                                 {"target", std::to_string(target)}};
  preview.title = catalogue.say(is_daily ? "web.preview.daily" : "web.preview.hand", facts);
  preview.cards = cards;
  co_return preview;
}

/// What a phone needs to put the page on its home screen.
net::Response manifest_in(const wording::Catalogue& catalogue) {
  boost::json::array icons;
  for (const std::string side : {"192", "512"}) {
    for (const auto* purpose : {"any", "maskable"})
      icons.push_back(boost::json::object{{"src", "icon-" + side + ".png"},
                                          {"sizes", fmt::format("{0}x{0}", side)},
                                          {"type", "image/png"},
                                          {"purpose", purpose}});
  }
  const boost::json::object manifest{{"name", catalogue.say("web.play.heading")},
                                     {"short_name", catalogue.say("web.page.title")},
                                     {"description", catalogue.say("web.page.about")},
                                     {"lang", catalogue.language()},
                                     {"start_url", "../"},
                                     {"scope", "../"},
                                     {"display", "standalone"},
                                     {"theme_color", "#17694b"},
                                     {"background_color", "#17694b"},
                                     {"icons", std::move(icons)}};
  auto response =
      net::make_response(200, "application/manifest+json", boost::json::serialize(manifest));
  response.headers.add("Vary", "Accept-Language");
  return response;
}

awaitable<net::Response> serve_index(Site& site, const net::Request& request) {
  if (auto refusal = site.files.refuse(request)) co_return std::move(*refusal);
  const auto own_origin = net::origin_of("http://" + std::string(request.headers.get("Host")));
  const auto& catalogue = preferred_catalogue(site.bot.catalogues(), request);
  const Preview preview = co_await preview_of(site, request.query, catalogue);
  const std::string picture =
      (site.public_url.empty() ? own_origin : site.public_url) + api::picture_path({preview.cards});
  co_return html_response(
      "index.html", catalogue, socket_source(own_origin) + socket_source(site.auth.public_origin()),
      {{"preview_title", escaped(preview.title)}, {"preview_picture", escaped(picture)}});
}

awaitable<net::Response> serve_manifest(Site& site, const net::Request& request) {
  if (auto refusal = site.files.refuse(request)) co_return std::move(*refusal);
  const auto& catalogue = preferred_catalogue(site.bot.catalogues(), request);
  co_return manifest_in(catalogue);
}

}  // namespace

void add_page_routes(net::Router& router, Site& site) {
  router.add("GET", "/", std::bind_front(serve_index, std::ref(site)));
  router.add("GET", "/web/manifest.json", std::bind_front(serve_manifest, std::ref(site)));
  add_file_routes(router, "/web/", site.files);
}

}  // namespace bot24::site::web
