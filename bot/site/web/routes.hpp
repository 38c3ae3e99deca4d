#pragma once

#include "bot/net/connection_limit.hpp"
#include "bot/net/quota.hpp"
#include "bot/net/router.hpp"
#include "bot/platforms/platform.hpp"
#include "bot/site/web/lobby.hpp"
#include "bot/site/web/visitor_auth.hpp"

namespace bot24::site::web {

/// What the routes share. Used from any thread.
struct Site {
  /// A whole class may load the page at once, and that takes some thirty files each.
  static constexpr std::int64_t files_per_move = 10;
  /// And then they all answer each hand, with a few slips and hints.
  static constexpr std::int64_t room_moves_per_move = 5;
  static constexpr std::int64_t wrong_codes_per_minute = 30;

  Site(const platforms::Host& host, Seats::Limits seat_limits)
      : bot(host.bot),
        public_url(host.public_url),
        auth(host.bot, host.url),
        lobby(host.executor, host.bot, seat_limits),
        files(host.rationing, "page loads", files_per_move * host.rationing.requests_per_minute),
        moves(host.rationing, "moves"),
        room_moves(host.rationing, "moves in rooms",
                   room_moves_per_move * host.rationing.requests_per_minute),
        wrong_codes(host.rationing, "wrong codes", wrong_codes_per_minute),
        sockets(host.rationing.connections) {}

  service::Service& bot;
  /// Empty while `server.public_url` is unset.
  const std::string public_url;
  VisitorAuth auth;
  Lobby lobby;

  // Anyone can get a new cookie, so these limits go by address.
  /// For the page and its files.
  net::Quota files;
  /// For every call of the page's.
  net::Quota moves;
  /// For every room's socket, and every message on one.
  net::Quota room_moves;
  net::Quota wrong_codes;
  net::ConnectionLimit sockets;
};

/// Turns what a route throws into its response, and keeps it out of caches.
awaitable<net::Response> answer_page(awaitable<net::Response> route);

/// Adds one of the page's calls, within the limit on moves. A POST must come from the page.
void add_call(net::Router& router, Site& site, const std::string& method, const std::string& path,
              std::function<awaitable<net::Response>(Site&, const net::Request&)> route);

/// `/`, its manifest, and the files that it loads from `/web/`.
void add_page_routes(net::Router& router, Site& site);

/// `/worksheet`, a page to print.
void add_worksheet_route(net::Router& router, Site& site);

/// The page's session, its direct chats and the daily ranking.
void add_solo_routes(net::Router& router, Site& site);

/// Solutions and verdicts, and which of the visitor's games they would give away.
void add_solve_routes(net::Router& router, Site& site);

/// Finding a room by its code, claiming a seat, and a maker's rooms and results.
void add_room_routes(net::Router& router, Site& site);

/// The WebSocket at `/web/room?id=…`. The id is not in the path, which a log may show.
void add_room_socket(net::Router& router, Site& site);

}  // namespace bot24::site::web
